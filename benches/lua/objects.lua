-- Short-lived objects with a metatable.
local Vector = {}
Vector.__index = Vector

function Vector:plus(other)
  return setmetatable({ x = self.x + other.x, y = self.y + other.y }, Vector)
end

local position, speed = setmetatable({ x = 0, y = 0 }, Vector), { x = 1, y = 2 }
for _ = 1, 4000000 do
  position = position:plus(speed)
end
print(position.y)
