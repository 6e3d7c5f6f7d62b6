-- Layout, and the widgets that hold others. Each takes a function that calls the widgets inside it.

local common = require "engine.common"
local core = require "engine.ui.core"
local finger = require "engine.ui.finger"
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

-- Room around what scrolls, for the focus ring.
local BLEED = 5
local LINE = 48 -- pixels: what one notch of the wheel scrolls, and what stays in sight from one page to the next
local FRICTION = 0.94 -- the share of its speed that a flung list keeps at each step

-- The room that a scrollbar takes.
local function gutter()
  return phone.posture and 10 or 20
end

-- The list follows a finger that slides, and goes on a little once it is lifted.
local function follow_finger(rect, memory)
  local _, y = gfx.to_local(input.mouse())
  local speed = memory.speed or 0
  if input.mouse_pressed() then
    memory.finger_y = nil
    if finger.is_used() and core.under_mouse(rect) then memory.finger_y = y end
    -- A finger that stops the list does not press what is passing under it.
    if memory.finger_y and math.abs(speed) > 3 then finger.spoil() end
    speed = 0
  elseif memory.finger_y and finger.scrolls(memory) then
    memory.offset = memory.offset + memory.finger_y - y
    speed = (speed + memory.finger_y - y) / 2
    memory.finger_y = y
  else
    if math.abs(speed) > 0.5 then
      speed = speed * FRICTION
    else
      speed = 0
    end
    memory.offset = memory.offset + speed
  end
  memory.speed = speed
end

local function common_part(rect, other)
  if not other then return rect end
  local top = math.max(rect.y, other.y)
  local bottom = math.min(rect.y + rect.height, other.y + other.height)
  return { x = rect.x, y = top, width = rect.width, height = math.max(0, bottom - top) }
end

local function scrollbar(rect, memory, extra)
  local thumb = math.max(32, rect.height * rect.height / memory.height)
  local track = { x = rect.x + rect.width - (phone.posture and 10 or 12), y = rect.y, width = 14, height = rect.height }
  local is_caught = input.mouse_pressed() and core.under_mouse(track) and not finger.is_used()
  memory.dragging = input.mouse_down() and (memory.dragging or is_caught)
  if memory.dragging then
    local _, y = gfx.to_local(input.mouse())
    memory.offset = extra * common.clamp((y - rect.y - thumb / 2) / (rect.height - thumb), 0, 1)
  end
  gfx.rect(track.x + 5, rect.y, 6, rect.height, theme.sunken, { radius = 3 })
  gfx.rect(track.x + 5, rect.y + (rect.height - thumb) * memory.offset / extra, 6, thumb, theme.muted, { radius = 3 })
end

-- `extra` is the height that does not fit.
local function follow_wheel_and_keys(rect, memory, extra)
  if extra > 0 then
    if core.under_mouse(rect) then
      memory.offset = memory.offset - LINE * core.wheel
      core.wheel = 0
    end
    follow_finger(rect, memory)
  end
  -- At its end it leaves the key to the next one that scrolls.
  if memory.offset < extra and ui.take_key "pagedown" then memory.offset = memory.offset + rect.height - LINE end
  if memory.offset > 0 and ui.take_key "pageup" then memory.offset = memory.offset - rect.height + LINE end
end

-- Scrolls just enough to show a widget, once: the player may then scroll away from it.
local function bring_into_view(rect, memory, target)
  if target and target.id ~= memory.followed then
    local above = target.y - rect.y
    local below = target.y + target.height - rect.y - rect.height
    memory.offset = memory.offset + math.min(above, math.max(0, below))
  end
  memory.followed = target and target.id
end

--- A column of a given `height`, which scrolls when it holds more: by the wheel, its bar, a finger, Page Up and
--- Down, or with the focus.
--- Example: ui.scroll({ height = 200 }, function() for n = 1, 20 do ui.button("Level " .. n) end end)
---@param options ColumnOptions
---@param draw function
function ui.scroll(options, draw)
  local rect = core.place(200, options)
  local id = core.next_id()
  local outer = core.clip
  local outer_target = core.in_view
  local memory = core.remember(id, "scroll", { offset = 0, height = 0 })
  -- What is drawn to scale may fit once it has made room for the bar, and would then flicker if it got that room back.
  local stays_narrow = phone.posture and memory.narrowed_at == rect.width
  local width = rect.width
  if memory.height > rect.height or stays_narrow then
    memory.narrowed_at = rect.width
    width = width - gutter()
  else
    memory.narrowed_at = nil
  end
  core.clip = common_part(rect, outer)
  core.in_view = nil
  gfx.clip(rect.x - BLEED, rect.y - BLEED, rect.width + 2 * BLEED, rect.height + 2 * BLEED, function()
    local inner = { x = rect.x, y = rect.y - memory.offset, width = width, gap = options.gap or theme.gap }
    memory.height = core.fill(inner, draw)
  end)
  core.clip = outer

  local extra = math.max(0, memory.height - rect.height)
  local target = core.in_view
  -- Within another one that scrolls, the outer one follows the focus too.
  core.in_view = outer_target or target and target.ring and { id = id, y = rect.y, height = rect.height, ring = true }
  follow_wheel_and_keys(rect, memory, extra)
  bring_into_view(rect, memory, target)
  memory.offset = common.clamp(memory.offset, 0, extra)
  if memory.offset == 0 or memory.offset == extra then memory.speed = 0 end
  if extra > 0 then scrollbar(rect, memory, extra) end
end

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
        local cell = core.inset(core.place(34, {}), phone.posture and 4 or 12)
        core.caption(cells[column] or "", cell, color, { size = size, align = align })
      end
    end, { gap = 0 })
  end
  local height = (options.height or 240) - 38
  ui.column({ x = options.x, y = options.y, width = options.width, gap = 4 }, function()
    local width_of_headings = ui.width()
    if #rows * 34 > height then width_of_headings = width_of_headings - gutter() end -- the rows will have a scrollbar
    ui.column({ width = width_of_headings }, function()
      line(headings, theme.muted, 15)
    end)
    ui.scroll({ height = height, gap = 0 }, function()
      for index, row in ipairs(rows) do
        local x, y, width = core.room {}
        if index % 2 == 1 then gfx.rect(x, y, width, 34, "#ffffff0c", { radius = 6 }) end
        line(row, index == options.highlight and theme.accent or theme.text, theme.size)
      end
    end)
  end)
end

-- On a phone, a dialog that is too tall scrolls under its title. Returns by how much its height is about to change.
local function fill_small_dialog(title, draw, memory, tallest)
  local heading = ui.column({}, function()
    ui.label(title, { size = 22, font = "bold" })
  end)
  local room = tallest - heading.height - theme.gap
  local shown = math.min(memory.content or 0, room)
  ui.scroll({ height = shown }, function()
    memory.content = ui.column({ gap = 10 }, draw).height
  end)
  -- A hair more, so that rounding never makes it scroll.
  memory.content = memory.content + 0.01
  return math.min(memory.content, room) - shown
end

---@class DialogOptions
---@field width? number

--- A box in the middle of the window, shown for as long as it is called. Only its widgets get input. Call it last.
--- Example:
--- ui.dialog("Quit?", function()
---   if ui.button("Yes", { primary = true }) then engine.quit() end
--- end)
---@param title Text
---@param draw function
---@param options? DialogOptions
function ui.dialog(title, draw, options)
  local left, top = gfx.to_local(0, 0)
  local right, bottom = gfx.to_local(gfx.size())
  local width = math.min(options and options.width or 520, right - left - 24)
  gfx.clear "#05071099"
  core.above(function()
    local memory = core.remember(core.next_id(), "dialog", { title = tr(title) })
    -- A dialog that takes the place of another starts from its own first choice.
    if memory.title ~= tr(title) and core.is_live() then core.give_focus(nil) end
    memory.title = tr(title)
    -- Its height is only known once it has been drawn, so the first time it is drawn out of sight.
    local y = bottom + 100
    if memory.height then y = math.max(top, (top + bottom - memory.height) // 2) end
    local growth = 0
    local rect = ui.card({ x = (left + right - width) // 2, y = y, width = width, padding = 28 }, function()
      if phone.posture then
        growth = fill_small_dialog(title, draw, memory, bottom - top - 52)
        return
      end
      ui.label(title, { size = 26, font = "bold" })
      draw()
    end)
    gfx.rect(rect.x, rect.y, rect.width, rect.height, theme.hover, { radius = theme.radius + 6, outline = 1.5 })
    memory.height = rect.height + growth
  end)
end
