-- A generator, with some arithmetic for each value.
local function points()
  for n = 1, 2000000 do
    coroutine.yield(n % 1000 / 1000, n % 997 / 997)
  end
end

local inside = 0
for x, y in coroutine.wrap(points) do
  if math.sqrt(x * x + y * y) < 1 then inside = inside + 1 end
end
print(inside)
