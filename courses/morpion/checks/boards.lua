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

--- The lines that were printed, without spaces or colours. A line of dashes has five.
---@param printed string
---@return string[]
function boards.lines(printed)
  local lines = {}
  for line in printed:gsub("\27%[[%d;]*m", ""):gmatch "[^\n]*%S[^\n]*" do
    local is_dashes = line:find "%-" and line:find "^[%s|+-]+$"
    table.insert(lines, is_dashes and "-----" or (line:gsub("%s", "")))
  end
  return lines
end

-- The row may have a frame or a number beside it, and an empty cell may show a dot or its own number.
local function is_row(row, line)
  local cells = "|" .. (line or ""):gsub("[^XO|]", "") .. "|"
  local wanted = "|" .. table.concat(row, "|"):gsub(" ", "") .. "|"
  return cells:find("^|?" .. wanted .. "|?$") ~= nil
end

--- Whether a board is somewhere in what was printed.
---@param plateau Plateau
---@param printed string
---@param needs_dashes? boolean # after each row
---@return boolean
function boards.is_shown(plateau, printed, needs_dashes)
  local lines = boards.lines(printed)
  for first = 1, #lines do
    local at, fits = first, true
    for _, row in ipairs(plateau) do
      local has_dashes = lines[at + 1] == "-----"
      fits = fits and is_row(row, lines[at]) and (has_dashes or not needs_dashes)
      at = at + (has_dashes and 2 or 1)
    end
    if fits then return true end
  end
  return false
end

return boards
