-- `ui.list` and `ui.table`: rows of text that scroll.

local core = require "engine.ui.core"
local phone = require "engine.phone"
local scroll = require "engine.ui.scroll"

local theme = ui.theme

local TABLE_ROW = 34 -- the height of a row of `ui.table`

-- At either end the arrow is left alone, and moves the focus out of the list.
local function follow_keys(selected, count)
  if (selected or 0) < count and core.take("down", true) then return (selected or 0) + 1 end
  if (selected or 1) > 1 and core.take("up", true) then return selected - 1 end
  if core.take "home" then return 1 end
  if core.take "end" then return count end
  return selected
end

---@class ListOptions: ColumnOptions
---@field focus? boolean

--- A list of texts that scrolls. Returns the number of the selected one, and true when it is confirmed by Enter or
--- by a second click.
--- Example:
--- local selected = 1
--- function draw() selected = ui.list({ "apple", "pear", "plum" }, selected, { height = 150 }) end
---@param items Text[]
---@param selected? integer
---@param options? ListOptions
---@return integer? selected, boolean confirmed
function ui.list(items, selected, options)
  options = options or {}
  local list = core.sense(core.place(200, options), { focus = options.focus, disabled = #items == 0 })
  local memory = core.remember(list.id, "list", {})
  local by_key = core.pressed "enter" or core.pressed "space"
  local confirmed = list.clicked and by_key and items[selected] ~= nil
  if list.ring and not items[selected] then selected = 1 end
  if list.focused then selected = follow_keys(selected, #items) end
  if input.mouse_pressed() then memory.pressed = nil end
  ui.scroll({ x = list.x, y = list.y, width = list.width, height = list.height, gap = options.gap or 4 }, function()
    for index, item in ipairs(items) do
      local row = core.place(phone.target_size(38), {}) --[[@as Sensed]]
      row.id = index
      row.hover = list.hover and core.under_mouse(row)
      row.ring = list.ring and selected == index
      if row.hover and input.mouse_pressed() then memory.pressed = index end
      if row.hover and list.clicked and not by_key and memory.pressed == index then
        confirmed = selected == index
        selected = index
      end
      if selected == index then core.in_view = row end
      if selected == index or row.hover then core.plate(row, selected == index and theme.hover or theme.raised) end
      core.caption(item, core.inset(row, 12), selected == index and theme.accent or theme.text, {})
      core.ring(row)
    end
  end)
  return selected, confirmed
end

---@class TableOptions: PlaceOptions
---@field shares? number[]
---@field left? integer
---@field highlight? integer

--- A table of scores: a line of headings, then rows that scroll within `height`. `shares` are the columns' widths,
--- the first `left` columns (1 unless told otherwise) align left, and the row `highlight` stands out.
--- Example: ui.table({ "Name", "Points" }, { { "Ada", 7 }, { "Alan", 5 } }, { height = 150, highlight = 1 })
---@param headings Text[]
---@param rows Text[][]
---@param options? TableOptions
function ui.table(headings, rows, options)
  options = options or {}
  local function line(cells, color, size)
    ui.row(options.shares or #headings, function()
      for column = 1, #headings do
        local align = column <= (options.left or 1) and "left" or "right"
        local cell = core.inset(core.place(TABLE_ROW, {}), phone.posture and 4 or 12)
        core.caption(cells[column] or "", cell, color, { size = size, align = align })
      end
    end, { gap = 0 })
  end
  local height = (options.height or 240) - 38
  ui.column({ x = options.x, y = options.y, width = options.width, gap = 4 }, function()
    local width_of_headings = ui.width()
    local has_scrollbar = #rows * TABLE_ROW > height
    if has_scrollbar then width_of_headings = width_of_headings - scroll.bar_width() end
    ui.column({ width = width_of_headings }, function()
      line(headings, theme.muted, 15)
    end)
    ui.scroll({ height = height, gap = 0 }, function()
      for index, row in ipairs(rows) do
        local x, y, width = core.room {}
        if index % 2 == 1 then gfx.rect(x, y, width, TABLE_ROW, "#ffffff0c", { radius = 6 }) end
        line(row, index == options.highlight and theme.accent or theme.text, theme.size)
      end
    end)
  end)
end
