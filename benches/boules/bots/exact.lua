-- The best single move with the top level's search, which never misses a gap. A yardstick for benches/bots.lua.

local search = require "boules.search"

---@param match Match
---@return Move
return function(match)
  return search.thorough(match, function(after)
    return search.lead(after, match.current)
  end)
end
