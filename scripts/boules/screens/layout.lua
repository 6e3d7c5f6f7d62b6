-- Where the board and its panel go, on the screens that show both.

local View = require "boules.view"

local MARGIN, PANEL = 28, 330

---@param match Match
---@param width number
---@param height number
---@return Rect board, Rect panel
return function(match, width, height)
  local board = View.fit(match, { x = 0, y = MARGIN, width = width - PANEL - 3 * MARGIN, height = height - 2 * MARGIN })
  board.x = (width - board.width - MARGIN - PANEL) // 2
  return board, { x = board.x + board.width + MARGIN, y = MARGIN - 4, width = PANEL, height = height - 2 * MARGIN + 8 }
end
