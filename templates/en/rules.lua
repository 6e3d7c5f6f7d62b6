-- The rules, apart from the drawing, so that they can be tested.

local rules = {}

--- A coin, somewhere in the window.
---@return Circle
function rules.new_coin()
  return { x = math.random(50, 750), y = math.random(80, 550), radius = 12 }
end

--- A number, held between two others.
---@param value number
---@param least number
---@param most number
---@return number
function rules.within(value, least, most)
  return math.max(least, math.min(most, value))
end

return rules
