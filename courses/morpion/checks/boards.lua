-- What the checks of this course share.

local boards = {}

--- A board from its nine cells, a dot for an empty one: "XO. .X. ..O".
---@param cells string
---@return Plateau
function boards.of(cells)
  local plateau = {}
  for row in cells:gmatch "%S+" do
    table.insert(plateau, text.chars((row:gsub("%.", " "))))
  end
  return plateau
end

--- A board with marks at random.
---@return Plateau
function boards.random()
  return boards.of((("??? ??? ???"):gsub("%?", function()
    return ({ "X", "O", "." })[math.random(3)]
  end)))
end

--- The rows and columns to type, for cells numbered from 1 to 9.
---@param cells string
---@return string ...
function boards.typed(cells)
  local lines = {}
  for cell in cells:gmatch "%d" do
    table.insert(lines, tostring((cell - 1) // 3 + 1))
    table.insert(lines, tostring((cell - 1) % 3 + 1))
  end
  return table.unpack(lines)
end

return boards
