-- How the engine plays Morpion by itself, for `engine arena` and `engine check --variants`.

local Match = require "morpion.match"
local Series = require "morpion.series"
local game = require "morpion.game"
local scenes = require "engine.scenes"
local words = require "morpion.words"

-- docs/arena.md says what each function must do.
local referee = {}

-- Drawing changes nothing in this game, so a tournament need not draw every step.
referee.draws_apart = true

local MARKS, SIDES = { "X", "O" }, { X = 1, O = 2 }

---@type any
local board -- the screen

function referee.start(names)
  scenes.go("board", Series.new { first = "X", length = 1, names = names and { X = names[1], O = names[2] } })
  board = scenes.current()
end

function referee.turn()
  return not board.match:over() and SIDES[board.match.current] or nil
end

function referee.play_at_random()
  board:tell("play", { math.random(3), math.random(3) })
  if math.random(10) == 1 then board:tell("tick", math.random() * 10) end
end

function referee.view()
  local view = setmetatable(board.match:copy(), nil)
  view.settings, view.variants = game:flatten(view.settings), view.variants:save()
  return view
end

function referee.recall(view)
  view.settings = game:resolve(view.settings, true)
  view.variants = game:start(view, view.settings, view.variants)
  return setmetatable(view, Match):copy()
end

function referee.play(move)
  local row = type(move) == "table" and type(move[1]) == "number" and math.tointeger(move[1])
  local column = row and type(move[2]) == "number" and math.tointeger(move[2])
  if not column then
    return {
      fr = "Un bot doit renvoyer une ligne et une colonne, comme : return { 2, 3 }",
      en = "A bot must return a row and a column, such as: return { 2, 3 }",
    }
  end
  local _, refusal = board:tell("play", { row, column })
  return refusal and ("{ %d, %d } · %s"):format(row, column, words.reason(board.match, refusal))
end

function referee.finish(winner)
  board.match:finish(MARKS[winner])
end

function referee.winner()
  return SIDES[board.match:winner()]
end

return referee
