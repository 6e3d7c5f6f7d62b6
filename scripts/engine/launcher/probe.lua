-- What the launcher asks a game, in the run that makes its picture. Private.

local declared = require "engine.game"

local probe = {}

local largest = { x = 0, y = 0, width = 0, height = 0 }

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
    local in_window = {
      x = (rect.x - left) * scale,
      y = (rect.y - top) * scale,
      width = rect.width * scale,
      height = rect.height * scale,
    }
    if in_window.width * in_window.height > largest.width * largest.height then largest = in_window end
    return rect
  end
  rawset(ui, "space", watched_space)
end

--- Its x, y, width and height in the window.
---@return number[]
function probe.largest_space()
  return { largest.x, largest.y, largest.width, largest.height }
end

return probe
