-- Facile: takes a win when it sees one, and otherwise plays anywhere.

local computer = require "morpion.computer"

---@param match MorpionMatch
---@return Position?
return function(match)
  return computer.choose(match, "easy")
end
