-- Moyen: plays the move that gains the most right now, and never looks further.

local search = require "boules.search"

---@param match Match
---@return Move
return function(match)
  return search.best(match, function(after)
    return search.lead(after, match.current)
  end, 6)
end
