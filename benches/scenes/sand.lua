-- Falling sand for both engines: the same grains, moved by the same rule.

local sand = { WIDTH = 400, HEIGHT = 300, cells = {} }

local WIDTH, cells = sand.WIDTH, sand.cells
local COUNT = WIDTH * sand.HEIGHT

-- A cell is 0 for air, or the number of a colour. A fifth of them start as sand.
local seed = 1
for index = 1, COUNT do
  seed = seed * 16807 % 2147483647
  cells[index] = seed % 25 < 5 and seed % 25 + 1 or 0
end

--- The bottom row goes back to the top, so that the sand never comes to rest.
---@param steps integer
function sand.move(steps)
  for column = 1, WIDTH do
    if cells[column] == 0 then
      cells[column], cells[COUNT - WIDTH + column] = cells[COUNT - WIDTH + column], 0
    end
  end
  local aside = steps % 2 * 2 - 1
  for index = COUNT - WIDTH, 1, -1 do
    local grain = cells[index]
    if grain ~= 0 then
      local below = index + WIDTH
      if cells[below] ~= 0 then below = below + aside end
      if cells[below] == 0 then
        cells[index], cells[below] = 0, grain
      end
    end
  end
end

return sand
