-- Difficile: finds every gap where a ball fits, and among its best moves plays the one that wastes the most
-- free room. When the board fills up, the others are the first to run short.

local Room = require "boules.room"
local search = require "boules.search"

local WORTH = 1 -- of a gap against an area: it only decides between moves that gain nearly as much

---@param match Match
---@return Move
return function(match)
  local room = Room.survey(match)
  return search.thorough(match, function(after, outcome)
    local spoilt = outcome.kind == "placed" and room:spoilt_by(outcome.ball) or 0
    return search.lead(after, match.current) + WORTH * spoilt
  end, room:sample(120))
end
