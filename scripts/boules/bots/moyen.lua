-- Moyen: tries points all over the board, and plays the one that gains the most right now.

local search = require "boules.search"

---@param match Match
---@return Move
return function(match)
  return search.quick(match, function(after)
    return search.lead(after, match.current)
  end)
end
