-- A platformer: pick up the coins and reach the flag. The level is drawn with letters in assets/maps/hills.yaml.

local arcade = require "engine.arcade"
local tilemap = require "engine.tilemap"

local game = engine.game {
  name = "platformer",
  title = { fr = "Plateformes", en = "Platformer" },
  window = { width = 1100, height = 720, pixel_art = true },
  settings = {
    speed = { default = 240, min = 50, max = 800, title = { fr = "Vitesse", en = "Speed" } },
    jump = { default = 640, min = 100, max = 1500, title = { fr = "Force du saut", en = "Strength of a jump" } },
  },
  hooks = { may_jump = "change" }, -- may_jump(round, allowed): when the jump key is pressed
}

local GRAVITY, ZOOM = 1800, 1.5
local GRACE = 0.1 -- seconds after leaving the ground during which a jump still works

local rules =
  { tagline = { fr = "Les flèches pour courir, Espace pour sauter.", en = "The arrows to run, Space to jump." } }

function rules.start(round)
  round.map = tilemap.load "assets/maps/hills.yaml"
  local start = round.map:find("P")[1]
  round.hero = { x = start.x + 8, y = start.y + 4, width = 24, height = 36, vx = 0, vy = 0, in_air = 0 }
end

function rules.key_pressed(round, key)
  if (key == "space" or key == "up") and round.variants:call("may_jump", round.hero.in_air < GRACE) then
    round.hero.vy, round.hero.in_air = -game.config.jump, GRACE
    audio.play "jump"
  end
end

local function touch(round, tile)
  if tile.coin then
    round.map:set(tile.x, tile.y)
    round.score = round.score + 1
    audio.play "coin"
  elseif tile.goal then
    round.ending = { fr = "Gagné !", en = "You win!" }
    audio.play "win"
  elseif tile.deadly and round.hero.y + round.hero.height > tile.y + tile.height / 2 then
    round.ending = { fr = "Aïe !", en = "Ouch!" }
    audio.play "hit"
  end
end

function rules.update(round, dt)
  local hero, width, height = round.hero, round.map:size()
  hero.vx, hero.vy = game.config.speed * input.axis("left", "right"), hero.vy + GRAVITY * dt
  if hero.vx ~= 0 then hero.faces_left = hero.vx < 0 end
  hero.in_air = round.map:move(hero, dt).bottom and 0 or hero.in_air + dt
  hero.x = math.max(0, math.min(width - hero.width, hero.x))
  for _, tile in ipairs(round.map:touching(hero)) do
    touch(round, tile)
  end
  if hero.y > height then round.ending = { fr = "Dans le vide !", en = "Down you go!" } end
end

function rules.draw(round)
  local hero, width = round.hero, round.map:size()
  local half = 550 / ZOOM
  gfx.clear "#7ec4ef"
  gfx.camera({ x = math.max(half, math.min(width - half, hero.x)), y = 240, zoom = ZOOM }, function()
    round.map:draw()
    local frame = hero.in_air > 0 and 3 or hero.vx ~= 0 and timer.cycle({ 1, 2, 1, 3 }, 10) or 1
    gfx.image(
      "assets/sprites.png",
      hero.x - 8,
      hero.y - 4,
      { columns = 4, rows = 2, frame = frame, width = 40, flip_x = hero.faces_left }
    )
  end)
  gfx.text(round.score, 30, 24, "#141829", { size = 32, font = "bold" })
end

function init()
  arcade.play(game, rules)
end
