-- Moyen: also blocks the other's line.

local computer = require "morpion.computer"

---@param match MorpionMatch
---@return Position?
return function(match)
  return computer.choose(match, "medium")
end
