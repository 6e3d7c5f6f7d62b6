-- The means for a game to lay itself out on a phone. docs/phones.md is their manual.

require "engine.ui.core"
local phone = require "engine.phone"

local DESKTOP = { margin = 28, panel = 330 }
local SIDEWAYS = { margin = phone.MARGIN, panel = 260 }
local WIDEST_SIDEWAYS_PANEL = 380

--- Says that the game lays itself out for any screen. On a phone, `gfx.size` and a scene's `draw` then give the size of
--- its screen in place of the window's, and widgets are large enough to read and to touch. Call it once.
--- Example: ui.responsive()
function ui.responsive()
  if not sys.silent() then phone.is_responsive = true end
end

--- How the phone is held, `"upright"` or `"sideways"`, in a game that has called `ui.responsive`. On a larger screen it
--- is nil. It may change at any step, so ask in `draw`.
--- Example: print(ui.phone()) --> nil
---@return string?
function ui.phone()
  return phone.posture
end

local function largest(ratio, width, height)
  local scale = math.max(1, math.min(width / ratio, height))
  return { width = scale * ratio, height = scale }
end

local function stacked(width, height, ratio, panel_height)
  local margin = phone.MARGIN
  local board = largest(ratio, width - 2 * margin, height - 3 * margin - panel_height)
  board.x = (width - board.width) // 2
  board.y = margin
  local top = board.y + board.height + margin
  return board, { x = margin, y = top, width = width - 2 * margin, height = height - top - margin }
end

local function side_by_side(width, height, ratio, sizes)
  local margin = sizes.margin
  local board = largest(ratio, width - sizes.panel - 3 * margin, height - 2 * margin)
  local panel = { y = margin, width = sizes.panel, height = height - 2 * margin }
  if phone.posture then panel.width = math.min(width - board.width - 3 * margin, WIDEST_SIDEWAYS_PANEL) end
  board.x = (width - board.width - margin - panel.width) // 2
  board.y = margin + (panel.height - board.height) // 2
  panel.x = board.x + board.width + margin
  return board, panel
end

---@class SplitOptions
---@field ratio? number
---@field panel_height? number

--- Shares the screen between a board and a panel: one above the other on an upright phone, and side by side elsewhere.
--- The board is as large as it can be, and `ratio` times as wide as it is tall (1 unless told otherwise). Below it, the
--- panel has at least `panel_height` (160).
--- Example:
--- local board, panel = ui.split(800, 600)
--- gfx.rect(board.x, board.y, board.width, board.height, "teal")
--- ui.scroll(panel, function() ui.button("Pause") end)
---@param width number
---@param height number
---@param options? SplitOptions
---@return Rect board, table panel # a rectangle too, which can be given to `ui.scroll` or `ui.column`
function ui.split(width, height, options)
  options = options or {}
  local ratio = math.max(options.ratio or 1, 0.01)
  if phone.posture == "upright" then return stacked(width, height, ratio, options.panel_height or 160) end
  return side_by_side(width, height, ratio, phone.posture and SIDEWAYS or DESKTOP)
end
