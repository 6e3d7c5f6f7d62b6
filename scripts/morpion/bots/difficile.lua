-- Difficile: looks to the end of the match, and never loses.

local computer = require "morpion.computer"

---@param match MorpionMatch
---@return Position?
return function(match)
  return computer.choose(match, "hard")
end
