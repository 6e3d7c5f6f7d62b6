-- Snake: eat the apples, and bite neither the wall nor your tail.

local arcade = require "engine.arcade"

local game = engine.game {
  name = "snake",
  title = { fr = "Serpent", en = "Snake" },
  window = { width = 1100, height = 720 },
  settings = {
    speed = { default = 8, min = 1, max = 30, title = { fr = "Cases par seconde", en = "Cells a second" } },
  },
  hooks = { next_cell = "change" }, -- next_cell(round, cell): where the head is about to go
}

local CELL_SIZE = 40
local MOST_TURNS = 3
local HEAD_COLOR = "#b8f5dd"
local BODY_COLOR = "#4fd1a5"
local DIRECTIONS = {
  left = geom.vector(-1, 0),
  right = geom.vector(1, 0),
  up = geom.vector(0, -1),
  down = geom.vector(0, 1),
}

local rules = {}

rules.tagline = { fr = "Les flèches le font tourner.", en = "The arrows turn it." }

local function is_on_snake(round, cell)
  for _, part in ipairs(round.snake) do
    if part == cell then return true end
  end
  return false
end

local function is_outside(round, cell)
  return cell.x < 1 or cell.x > round.columns or cell.y < 1 or cell.y > round.rows
end

local function place_apple(round)
  repeat
    local column = math.random(round.columns)
    local row = math.random(round.rows)
    round.apple = geom.vector(column, row)
  until not is_on_snake(round, round.apple)
end

function rules.start(round)
  round.columns = 26
  round.rows = 15
  round.snake = { geom.vector(6, 8), geom.vector(5, 8), geom.vector(4, 8) } -- the head first
  round.turns = { DIRECTIONS.right } -- the way it goes, then the turns asked for
  round.waited = 0 -- it advances when this reaches 1
  place_apple(round)
end

-- Two quick keys make two turns, one cell apart.
function rules.key_pressed(round, key)
  local wanted = DIRECTIONS[key]
  if not wanted or #round.turns >= MOST_TURNS then return end
  local last = round.turns[#round.turns]
  local is_sideways = wanted:dot(last) == 0
  if is_sideways then table.insert(round.turns, wanted) end
end

local function eat_apple(round)
  round.score = round.score + 1
  audio.play "coin"
  if #round.snake < round.columns * round.rows then
    place_apple(round)
  else
    round.ending = { fr = "Gagné !", en = "You win!" }
  end
end

local function advance(round)
  if #round.turns > 1 then table.remove(round.turns, 1) end
  local ahead = round.snake[1] + round.turns[1]
  local head = round.variants:call("next_cell", ahead)

  -- The tail moves on before the head does. When the snake eats, the tail stays, and so the snake grows.
  local eats = head == round.apple
  if not eats then table.remove(round.snake) end

  if is_outside(round, head) or is_on_snake(round, head) then
    round.ending = { fr = "Aïe !", en = "Ouch!" }
    audio.play "lose"
    return
  end
  table.insert(round.snake, 1, head)
  if eats then eat_apple(round) end
end

function rules.update(round, dt)
  round.waited = round.waited + dt * game.config.speed
  if round.waited >= 1 then
    round.waited = round.waited - 1
    advance(round)
  end
end

-- Here one unit is one cell, and whole numbers are the middles of the cells.
local function draw_board(round)
  gfx.rect(0.5, 0.5, round.columns, round.rows, "#1e2440", { radius = 0.3 })
  gfx.circle(round.apple.x, round.apple.y, 0.4, "#ff7a70")
  for index, part in ipairs(round.snake) do
    local color = BODY_COLOR
    if index == 1 then color = HEAD_COLOR end
    gfx.rect(part.x - 0.45, part.y - 0.45, 0.9, 0.9, color, { radius = 0.25 })
  end
end

function rules.draw(round)
  gfx.clear "#0f1220"
  gfx.text(round.score, 30, 28, "white", { size = 32, font = "bold" })
  gfx.transform({ x = 10, y = 70, scale = CELL_SIZE }, function()
    draw_board(round)
  end)
end

function init()
  arcade.play(game, rules)
end
