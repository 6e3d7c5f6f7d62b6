-- For both engines: the centres of 1,000 boxes of 20 pixels, as a pyramid on a floor at y = 1000.

local boxes = {}
for row = 0, 44 do
  for column = 0, 44 - row do
    if #boxes < 1000 then boxes[#boxes + 1] = { x = 20 * column + 10 * row, y = 990 - 20 * row } end
  end
end
return boxes
