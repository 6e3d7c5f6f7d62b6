-- How the engine plays Boules by itself, for `engine arena` and `engine check --variants`.

local Match = require "boules.match"
local computer = require "boules.computer"
local game = require "boules.game"
local scenes = require "engine.scenes"

-- docs/arena.md says what each function must do.
local referee = {}

---@type any
local board -- the screen
local by_forfeit = nil -- the side that has won because the other broke a rule, whatever the variants make of it

local function side_of(player)
  return (player - 1) % 2 + 1
end

function referee.start(names)
  if names then game.config.players = 2 end
  -- If a variant adds seats, the two bots take them in turn.
  local seats = {}
  for player = 1, names and Match.player_count(game.config) or 0 do
    seats[player] = { name = names[side_of(player)] }
  end
  scenes.go("board", Match.new(game.config, seats))
  board, by_forfeit = scenes.current(), nil
end

function referee.turn()
  return not board.match:over() and side_of(board.match.current) or nil
end

function referee.play_at_random()
  local match = board.match
  local move = { x = math.random() * match.board.width, y = math.random() * match.board.height }
  -- Often near a ball, since splits and contacts are where things go wrong.
  local ball = match.balls[math.random(2 * #match.balls + 1)]
  if ball then
    move.x, move.y = ball.x + ball.radius * math.random(-8, 8) / 4, ball.y + ball.radius * math.random(-4, 4) / 4
  end
  board:tell("play", match:call("aim", move))
  if math.random(10) == 1 then board:tell("tick", math.random() * 10) end
end

function referee.view()
  return board.match:as_seen():save()
end

function referee.recall(view)
  return Match.load(view):copy()
end

function referee.play(move)
  local problem = computer.problem(move)
  if problem then return problem end
  local match = board.match
  local outcome = match:play { x = move.x, y = move.y, radius = move.radius }
  if outcome.kind == "ignored" then match:lose_turn(outcome.reason or outcome.kind) end
  return nil
end

function referee.finish(winner)
  by_forfeit = winner
  board.match:finish(winner)
end

function referee.winner()
  if by_forfeit then return by_forfeit end
  local side = nil
  for _, winner in ipairs(board.match:winners()) do
    if side and side ~= side_of(winner) then return nil end
    side = side_of(winner)
  end
  return side
end

return referee
