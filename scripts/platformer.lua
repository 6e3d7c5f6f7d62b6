-- A platformer: pick up the coins and reach the flag. The level is drawn with letters in assets/maps/hills.yaml.

local arcade = require "engine.arcade"
local tilemap = require "engine.tilemap"

local WIDTH, HEIGHT = 1100, 720
local ZOOM = 1.5
local GRAVITY = 1800
local GRACE = 0.1 -- seconds after leaving the ground during which a jump still works

-- The frames of assets/sprites.png.
local STANDING = 1
local JUMPING = 3
local RUNNING = { 1, 2, 1, 3 }

local game = engine.game {
  name = "platformer",
  title = { fr = "Plateformes", en = "Platformer" },
  window = { width = WIDTH, height = HEIGHT, pixel_art = true },
  settings = {
    speed = { default = 240, min = 50, max = 800, title = { fr = "Vitesse", en = "Speed" } },
    jump = { default = 640, min = 100, max = 1500, title = { fr = "Force du saut", en = "Strength of a jump" } },
  },
  hooks = { may_jump = "change" }, -- may_jump(round, allowed): when the jump key is pressed
}

local rules = {}

rules.tagline = {
  fr = "Les flèches pour courir, Espace pour sauter.",
  en = "The arrows to run, Space to jump.",
}

function rules.start(round)
  round.map = tilemap.load "assets/maps/hills.yaml"
  local start = round.map:find("P")[1]
  round.hero = {
    x = start.x + 8,
    y = start.y + 4,
    width = 24,
    height = 36,
    vx = 0,
    vy = 0,
    in_air = 0, -- seconds since it last stood on the ground
  }
end

function rules.key_pressed(round, key)
  if key ~= "space" and key ~= "up" then return end
  local hero = round.hero
  local is_on_ground = hero.in_air < GRACE
  local may_jump = round.variants:call("may_jump", is_on_ground)
  if may_jump then
    hero.vy = -game.config.jump
    hero.in_air = GRACE -- so that it cannot jump again at once
    audio.play "jump"
  end
end

local function move_hero(round, dt)
  local hero = round.hero
  hero.vx = game.config.speed * input.axis("left", "right")
  hero.vy = hero.vy + GRAVITY * dt
  if hero.vx ~= 0 then hero.faces_left = hero.vx < 0 end

  local blocked = round.map:move(hero, dt)
  if blocked.bottom then
    hero.in_air = 0
  else
    hero.in_air = hero.in_air + dt
  end

  -- It cannot leave by the sides.
  local level = round.map:bounds()
  hero.x = math.min(hero.x, level.width - hero.width)
  hero.x = math.max(hero.x, 0)
end

-- Spikes only fill the lower half of their tile.
local function is_on_spikes(hero, tile)
  local feet = hero.y + hero.height
  return feet > tile.y + tile.height / 2
end

local function touch(round, tile)
  if tile.coin then
    round.map:remove(tile)
    round.score = round.score + 1
    audio.play "coin"
  elseif tile.goal then
    round.ending = { fr = "Gagné !", en = "You win!" }
    audio.play "win"
  elseif tile.deadly and is_on_spikes(round.hero, tile) then
    round.ending = { fr = "Aïe !", en = "Ouch!" }
    audio.play "hit"
  end
end

function rules.update(round, dt)
  move_hero(round, dt)
  for _, tile in ipairs(round.map:touching(round.hero)) do
    touch(round, tile)
  end
  local level = round.map:bounds()
  if round.hero.y > level.height then round.ending = { fr = "Dans le vide !", en = "Down you go!" } end
end

local function frame_of(hero)
  if hero.in_air > 0 then return JUMPING end
  if hero.vx ~= 0 then return timer.cycle(RUNNING, 10) end
  return STANDING
end

local function draw_hero(hero)
  local sprite = { columns = 4, rows = 2, frame = frame_of(hero), width = 40, flip_x = hero.faces_left }
  -- The picture is a little larger than the body.
  gfx.image("assets/sprites.png", hero.x - 8, hero.y - 4, sprite)
end

-- It follows the hero, but never shows what is beyond the ends of the level.
local function camera_of(round)
  local level = round.map:bounds()
  local half_view = WIDTH / 2 / ZOOM
  local x = math.min(round.hero.x, level.width - half_view)
  x = math.max(x, half_view)
  return { x = x, y = 240, zoom = ZOOM }
end

function rules.draw(round)
  gfx.clear "#7ec4ef"
  gfx.camera(camera_of(round), function()
    round.map:draw()
    draw_hero(round.hero)
  end)
  gfx.text(round.score, 30, 24, "#141829", { size = 32, font = "bold" })
end

function init()
  arcade.play(game, rules)
end
