-- Snake: eat the apples, and bite neither the wall nor your tail.

local arcade = require "engine.arcade"

local game = engine.game {
  name = "snake",
  title = { fr = "Serpent", en = "Snake" },
  window = { width = 1100, height = 720 },
  settings = { speed = { default = 8, min = 1, max = 30, title = { fr = "Cases par seconde", en = "Cells a second" } } },
  hooks = { next_cell = "change" }, -- next_cell(round, cell): where the head is about to go
}

local SIDE = 40 -- of a cell
local DIRECTIONS =
  { left = geom.vector(-1, 0), right = geom.vector(1, 0), up = geom.vector(0, -1), down = geom.vector(0, 1) }

local rules = { tagline = { fr = "Les flèches le font tourner.", en = "The arrows turn it." } }

local function is_on_snake(round, cell)
  for _, part in ipairs(round.snake) do
    if part == cell then return true end
  end
  return false
end

local function place_apple(round)
  repeat
    round.apple = geom.vector(math.random(round.columns), math.random(round.rows))
  until not is_on_snake(round, round.apple)
end

function rules.start(round)
  round.columns, round.rows = 26, 15
  round.snake = { geom.vector(6, 8), geom.vector(5, 8), geom.vector(4, 8) } -- the head first
  round.turns = { DIRECTIONS.right } -- the way it goes, then the turns asked for
  round.waited = 0
  place_apple(round)
end

-- Two quick keys make two turns, one cell apart.
function rules.key_pressed(round, key)
  local wanted = DIRECTIONS[key]
  if wanted and #round.turns < 3 and wanted:dot(round.turns[#round.turns]) == 0 then
    table.insert(round.turns, wanted)
  end
end

local function advance(round)
  if #round.turns > 1 then table.remove(round.turns, 1) end
  local head = round.variants:call("next_cell", round.snake[1] + round.turns[1])
  if head ~= round.apple then table.remove(round.snake) end
  if head.x < 1 or head.x > round.columns or head.y < 1 or head.y > round.rows or is_on_snake(round, head) then
    round.ending = { fr = "Aïe !", en = "Ouch!" }
    return audio.play "lose"
  end
  table.insert(round.snake, 1, head)
  if head ~= round.apple then return end
  round.score = round.score + 1
  audio.play "coin"
  if #round.snake < round.columns * round.rows then return place_apple(round) end
  round.ending = { fr = "Gagné !", en = "You win!" }
end

function rules.update(round, dt)
  round.waited = round.waited + dt * game.config.speed
  if round.waited < 1 then return end
  round.waited = round.waited - 1
  advance(round)
end

function rules.draw(round)
  gfx.clear "#0f1220"
  gfx.text(round.score, 30, 28, "white", { size = 32, font = "bold" })
  -- From here on, one unit is one cell, and whole numbers are the middles of the cells.
  gfx.transform({ x = 10, y = 70, scale = SIDE }, function()
    gfx.rect(0.5, 0.5, round.columns, round.rows, "#1e2440", { radius = 0.3 })
    gfx.circle(round.apple.x, round.apple.y, 0.4, "#ff7a70")
    for index, part in ipairs(round.snake) do
      gfx.rect(part.x - 0.45, part.y - 0.45, 0.9, 0.9, index == 1 and "#b8f5dd" or "#4fd1a5", { radius = 0.25 })
    end
  end)
end

function init()
  arcade.play(game, rules)
end
