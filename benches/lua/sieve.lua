-- Loops over a large table.
local count
for _ = 1, 4 do
  local crossed = {}
  for n = 1, 3000000 do
    crossed[n] = false
  end
  count = 0
  for n = 2, #crossed do
    if not crossed[n] then
      count = count + 1
      for multiple = n * n, #crossed, n do
        crossed[multiple] = true
      end
    end
  end
end
print(count)
