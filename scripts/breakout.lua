-- Breakout: keep the ball in play until no brick is left.

local arcade = require "engine.arcade"
local particles = require "engine.particles"

local game = engine.game {
  name = "breakout",
  title = { fr = "Casse-briques", en = "Breakout" },
  window = { width = 1100, height = 720 },
  settings = {
    speed = { default = 480, min = 100, max = 1500, title = { fr = "Vitesse de la balle", en = "Speed of the ball" } },
  },
  hooks = { broken = "notify" }, -- broken(round, brick)
}

local COLORS = { "#d55e00", "#e69f00", "#f0e442", "#009e73", "#56b4e9" }
local WALLS = {
  { x = -50, y = 0, width = 50, height = 800 },
  { x = 1100, y = 0, width = 50, height = 800 },
  { x = -50, y = -50, width = 1200, height = 50 },
}

local rules = {
  tagline = {
    fr = "Flèches ou souris. Espace ou un clic lance la balle.",
    en = "Arrows or mouse. Space or a click serves.",
  },
}

function rules.start(round)
  round.paddle = { x = 480, y = 670, width = 140, height = 18 }
  round.balls, round.bricks, round.lives, round.last_mouse_x = {}, {}, 3, 0
  round.dust = particles.new { gravity = 500, radius = 6 }
  for row, color in ipairs(COLORS) do
    for column = 0, 11 do
      table.insert(round.bricks, { x = 26 + 88 * column, y = 60 + 38 * row, width = 80, height = 30, color = color })
    end
  end
end

-- Sends the ball up, and the more to one side the further it is from the middle of the paddle.
local function send(ball, paddle)
  local aside = (ball.x - paddle.x) / paddle.width - 0.5
  local speed = geom.vector(0, -game.config.speed):rotated(2 * aside)
  ball.vx, ball.vy = speed.x, speed.y
end

local function ball_on(paddle)
  return { x = paddle.x + 0.6 * paddle.width, y = paddle.y - 10, radius = 10 }
end

local function move_paddle(round, dt)
  local paddle, mouse_x = round.paddle, round.mouse.x
  if mouse_x ~= round.last_mouse_x then paddle.x = mouse_x - paddle.width / 2 end
  paddle.x = math.max(0, math.min(1100 - paddle.width, paddle.x + 800 * input.axis("left", "right") * dt))
  round.last_mouse_x = mouse_x
end

local function smash(round, brick)
  for index, other in ipairs(round.bricks) do
    if other == brick then table.remove(round.bricks, index) end
  end
  round.score = round.score + 10
  round.dust:burst(brick.x + 40, brick.y + 15, 16, brick.color)
  audio.play "pop"
  round.variants:call("broken", brick)
end

function rules.update(round, dt)
  move_paddle(round, dt)
  round.dust:update(dt)
  if #round.balls == 0 and (input.pressed "space" or input.mouse_pressed()) then
    round.balls[1] = ball_on(round.paddle)
    send(round.balls[1], round.paddle)
  end
  for index = #round.balls, 1, -1 do
    local ball = round.balls[index]
    for _, hit in
      ipairs(geom.move(ball, dt, { round.paddle, WALLS[1], WALLS[2], WALLS[3], table.unpack(round.bricks) }))
    do
      if hit == round.paddle then send(ball, round.paddle) end
      if hit.color then smash(round, hit) end
    end
    if ball.y > 740 then table.remove(round.balls, index) end
    if #round.balls == 0 then round.lives = round.lives - 1 end
  end
  if #round.bricks == 0 then round.ending = { fr = "Gagné !", en = "You win!" } end
  if round.lives == 0 then round.ending = { fr = "Plus de balle", en = "No ball left" } end
end

function rules.draw(round)
  gfx.clear "#0f1220"
  for _, box in ipairs { round.paddle, table.unpack(round.bricks) } do
    gfx.rect(box.x, box.y, box.width, box.height, box.color or "white", { radius = 6 })
  end
  for _, ball in ipairs(round.balls[1] and round.balls or { ball_on(round.paddle) }) do
    gfx.circle(ball.x, ball.y, ball.radius)
  end
  round.dust:draw()
  gfx.text(round.score, 26, 24, "white", { size = 32, font = "bold" })
  gfx.text(("♥"):rep(round.lives), 1074, 24, "#ff7a70", { size = 32, align = "right" })
end

function init()
  arcade.play(game, rules)
end
