-- Columns, rows and cards. Each takes a function that calls the widgets inside it.

local core = require "engine.ui.core"
local phone = require "engine.phone"

local theme = ui.theme

---@class ColumnOptions: PlaceOptions
---@field gap? number

--- Stacks widgets from top to bottom. Outside any column they stack at the window's top left.
--- Example: ui.column({ x = 250, y = 200, width = 300 }, function() ui.button("One") ui.button("Two") end)
---@param options ColumnOptions
---@param draw function
---@return Rect
function ui.column(options, draw)
  local x, y, width = core.room(options)
  local height = core.fill({ x = x, y = y, width = width, gap = options.gap or theme.gap }, draw)
  return core.place(height, options)
end

---@class RowOptions: ColumnOptions
---@field upright? integer|number[]

--- Sets widgets side by side, in a number of equal columns or by a list of shares. More widgets make more rows.
--- On an upright phone, `upright` takes the place of `columns`: 1 stacks them.
--- Example: ui.row(2, function() ui.button("Yes") ui.button("No") end)
---@param columns integer|number[]
---@param draw function
---@param options? RowOptions
---@return Rect
function ui.row(columns, draw, options)
  options = options or {}
  if phone.posture == "upright" then columns = options.upright or columns end
  local x, y, width = core.room(options)
  local gap = options.gap or theme.gap
  local widths = {}
  local total = 0
  local has_shares = type(columns) == "table"
  local count = has_shares and #columns or columns
  for index = 1, count do
    widths[index] = has_shares and columns[index] or 1
    total = total + widths[index]
  end
  for index, share in ipairs(widths) do
    widths[index] = (width - gap * (#widths - 1)) * share / total
  end
  local height = core.fill({ x = x, y = y, width = width, gap = gap, widths = widths }, draw)
  return core.place(height, options)
end

---@class CardOptions: ColumnOptions
---@field padding? number
---@field color? Color

--- A column on a rounded background.
--- Example: ui.card({}, function() ui.label("Score: 12") end)
---@param options CardOptions
---@param draw function
---@return Rect
function ui.card(options, draw)
  local x, y, width = core.room(options)
  local padding = options.padding or 20
  -- The background's height is only known at the end. It is drawn last, then sunk under all that is drawn from here on.
  local under = sys.drawn()
  if phone.posture then padding = math.min(padding, 14) end
  local inner = { x = x + padding, y = y + padding, width = width - 2 * padding, gap = options.gap or theme.gap }
  local rect = core.place(core.fill(inner, draw) + 2 * padding, options)
  gfx.rect(rect.x, rect.y, rect.width, rect.height, options.color or theme.surface, { radius = theme.radius + 6 })
  sys.sink(under)
  return rect
end
