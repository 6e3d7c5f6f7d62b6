-- What the launcher asks a game, in the run that makes its picture. Private.

local declared = require "engine.game"

local probe = {}

local largest = { 0, 0, 0, 0 }

--- In the player's language.
---@return string
function probe.title()
  return tr(declared.game.title)
end

--- From now on, notes the room that `ui.space` leaves among the widgets, which is where a menu draws its picture.
function probe.watch_spaces()
  local space = ui.space
  local function watched_space(height)
    local rect = space(height)
    local left, top = gfx.to_local(0, 0)
    local scale = 1 / (gfx.to_local(1, 0) - left)
    local in_window = { (rect.x - left) * scale, (rect.y - top) * scale, rect.width * scale, rect.height * scale }
    if in_window[3] * in_window[4] > largest[3] * largest[4] then largest = in_window end
    return rect
  end
  rawset(ui, "space", watched_space)
end

--- Its x, y, width and height in the window.
---@return number[]
function probe.largest_space()
  return largest
end

return probe
