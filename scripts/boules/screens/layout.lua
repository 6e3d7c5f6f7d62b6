-- Where the board and its panel go, on the screens that show both.

---@param match Match
---@param width number
---@param height number
---@param panel_height number # the least, below the board of an upright phone
---@return Rect board, Rect panel
return function(match, width, height, panel_height)
  local ratio = match.board.width / match.board.height
  local board, panel = ui.split(width, height, { ratio = ratio, panel_height = panel_height })
  if not ui.phone() then
    -- In line with the board's rim.
    panel.y = panel.y - 4
    panel.height = panel.height + 8
  end
  return board, panel
end
