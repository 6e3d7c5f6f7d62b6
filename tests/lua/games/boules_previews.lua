-- What boules_previews_test.lua runs inside a game, where it can see what is printed and played.

local Match = require "boules.match"
local computer = require "boules.computer"

local previews = {}

function previews.preview_twice_then_play()
  local match = Match.new { variants = { noisy_dice = true } }
  local move = { x = 400, y = 400 }
  local previewed = { match:preview(move).radius, match:preview(move).radius }
  -- The game's own random numbers are not those of the match.
  math.random()
  local played = match:play(move).radius
  return { previewed = previewed, played = played, balls = #match.balls, rolls = match.variants.active[1].state.rolls }
end

function previews.think()
  local match = Match.new { turns = 1, variants = { telltale = true } }
  local thought = computer.think(match, "difficile")
  while not thought.done do
    thought:step()
  end
end

return previews
