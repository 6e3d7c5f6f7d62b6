-- What every widget stands on: a place in the layout, the mouse, and the keyboard's focus. Private.
--
-- Widgets keep no objects: a widget is known by its rank among the calls of one `draw`.

local finger = require "engine.ui.finger"
local phone = require "engine.phone"

---@class uilib
ui = {}

ui.theme = {
  background = "#141829",
  surface = "#1e2440",
  raised = "#2d3559",
  hover = "#3b4572",
  sunken = "#0f1220",
  text = "#f1f3fa",
  muted = "#a3accb",
  accent = "#ffc24b",
  on_accent = "#241a00",
  good = "#4fd1a5",
  bad = "#ff7a70",
  font = "sans", -- or the path of a font file
  bold = "bold", -- for titles; unless it is changed too, a `font` of your own serves
  size = 18, -- of text
  height = 46, -- of a control
  gap = 12,
  radius = 10,
}

---@class PlaceOptions
---@field x? number
---@field y? number
---@field width? number
---@field height? number

---@class Sensed: Rect
---@field id integer
---@field hover boolean
---@field held boolean # the button went down on it, and is still down
---@field clicked boolean
---@field focused boolean
---@field ring boolean # focused, by someone who uses the keyboard

local core = {
  events = {}, -- this step's keys and text that no widget has taken
  wheel = 0,
  layer = 0, -- 1 inside a dialog
  clip = nil, -- the only part of the window where the mouse counts
  typing = false,
  is_menu = false, -- whether this step's screen is all widgets
}

local LAYER = 10000
local SUSPENDED = -1000 -- a layer that never gets input
local DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_PIXELS = 0.5, 8
local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@type table
local box = { x = 24, y = 24, width = 320, gap = ui.theme.gap } -- the column or row being filled
local counts = {}
local memories = {} -- by widget
local focusable = {}
local focus, focus_below = nil, {}
local pressed = nil -- the widget on which the button went down
local live = 0 -- the layer that gets input; none during the first step of a scene
local top = 0
local keyboard = false
local by_pad = false -- whether a pad pressed something in this step
local keys_pressed = {} -- in this step, whether or not a widget has taken them
local fresh, finished = false, true
local suspended = {} -- for each `core.suspend`, the layer and then the box to come back to
local click = { x = 0, y = 0, time = -math.huge } -- the last one that was not the second of a double click
local doubled = false
local is_led = false -- whether a widget of this step has asked for the focus

local function note_click()
  local x, y = input.mouse()
  local is_near = math.abs(x - click.x) <= DOUBLE_CLICK_PIXELS and math.abs(y - click.y) <= DOUBLE_CLICK_PIXELS
  doubled = is_near and sys.now() - click.time < DOUBLE_CLICK_SECONDS
  if not doubled then click = { x = x, y = y, time = sys.now() } end
end

function core.reset()
  fresh, live = true, -1
end

--- Gives the widgets of this step a key: its `key`, and whether it is `repeated` or `by_pad`.
---@param event table
function core.add_key(event)
  if not event.repeated then keys_pressed[event.key] = true end
  by_pad = event.by_pad or false
  table.insert(core.events, event)
end

---@param events any[][]
function core.start(events)
  if fresh then
    focus, focus_below, pressed, memories = nil, {}, nil, {}
  end
  core.events, core.wheel, core.layer, core.clip = {}, 0, 0, nil
  core.was_typing, core.typing = core.typing, false
  core.was_menu, core.is_menu, by_pad = core.is_menu, false, false
  counts, focusable, top, fresh = {}, {}, 0, false
  box = { x = 24, y = 24, width = 320, gap = ui.theme.gap }
  -- A step that failed has left its click behind.
  if not (finished or input.mouse_down()) then pressed = nil end
  -- Game time stood still under its error, so the next click would seem to follow at once.
  if not finished then click.time = -math.huge end
  finished, keys_pressed = false, {}
  is_led = false
  finger.start()
  for _, event in ipairs(events) do
    local name = event[1]
    if name == "key_pressed" or name == "key_repeated" then
      core.add_key { key = event[2], repeated = name == "key_repeated" }
    elseif name == "text_typed" then
      table.insert(core.events, { text = event[2] })
    elseif name == "text_edited" then
      table.insert(core.events, { edit = event[2] })
    elseif name == "wheel_moved" then
      core.wheel = core.wheel + event[3]
    elseif name == "mouse_pressed" then
      keyboard = false
      if input.mouse_pressed() then note_click() end
    end
  end
end

--- Whether the click under way is the second of a double click.
---@return boolean
function core.doubled()
  return doubled
end

local RESUME = setmetatable({}, {
  __close = function()
    box = table.remove(suspended)
    core.layer = table.remove(suspended)
  end,
})

--- Until its result is closed, widgets get no input, and take no place or rank from the others.
---@return table
function core.suspend()
  table.insert(suspended, core.layer)
  table.insert(suspended, box)
  core.layer, box = SUSPENDED, { x = 24, y = 24, width = 320, gap = ui.theme.gap }
  return RESUME
end

--- Whether the widgets being drawn get input.
---@return boolean
function core.is_live()
  return core.layer == live
end

---@return boolean
function core.has_dialog()
  return live > 0
end

--- Whether the player is among widgets, rather than in the game.
---@return boolean
function core.is_in_use()
  return focus ~= nil or core.was_menu or core.has_dialog()
end

--- Whether this step's screen is worked through its widgets, and needs no keys on a touch screen.
---@return boolean
function core.is_of_widgets()
  return is_led or core.is_menu or top > 0 or fresh
end

--- Whether the keyboard was used since the last click.
---@return boolean
function core.by_keyboard()
  return keyboard
end

--- Like `input.pressed`, for widgets, which get one press a step.
---@param key string
---@return boolean
function core.pressed(key)
  return keys_pressed[key] or false
end

--- Moves the focus to a widget, or with nil to the first that asks for it.
---@param id? integer
function core.give_focus(id)
  focus = id
end

--- What a widget keeps between steps. It starts as `first`, and again if another kind of widget takes its rank.
---@param id integer
---@param kind string
---@param first table
---@return table
function core.remember(id, kind, first)
  if not memories[id] or memories[id].kind ~= kind then
    memories[id], first.kind = first, kind
  end
  return memories[id]
end

--- Takes a press of this key, if there is one, so that nothing else acts on it.
---@param key string
---@param repeats? boolean # whether holding the key counts
---@return boolean
function core.take(key, repeats)
  for index, event in ipairs(core.events) do
    if event.key == key and (repeats or not event.repeated) then
      table.remove(core.events, index)
      keyboard = true
      return true
    end
  end
  return false
end

-- The next widget in a direction: near, and above all well in line.
local function neighbour(from, dx, dy)
  local best, least = nil, math.huge
  local function apart(a, a_size, b, b_size)
    return math.max(b - a - a_size, a - b - b_size)
  end
  for _, to in ipairs(focusable) do
    local across, down = to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2
    local gap_x, gap_y = apart(from.x, from.width, to.x, to.width), apart(from.y, from.height, to.y, to.height)
    local ahead, aside = dx ~= 0 and gap_x or gap_y, dx ~= 0 and gap_y or gap_x
    local cost = ahead + (aside >= 0 and 100 + 4 * aside or 0) + math.abs(dx ~= 0 and down or across) / 100
    if across * dx + down * dy > 1 and ahead > -0.5 and cost < least then
      best, least = to, cost
    end
  end
  return best or from
end

local function move_focus()
  local current = nil
  for index, widget in ipairs(focusable) do
    if widget.id == focus then current = index end
  end
  if not current then focus = nil end
  if #focusable == 0 then return end
  -- "backtab" is a pad's Shift and Tab.
  local is_backtab = core.take "backtab"
  if is_backtab or core.take("tab", true) then
    local step = (is_backtab or input.down "shift") and -1 or 1
    focus = focusable[((current or (step == 1 and 0 or 1)) + step - 1) % #focusable + 1].id
  end
  for key, direction in pairs(DIRECTIONS) do
    if current and core.take(key, true) then
      focus = neighbour(focusable[current], table.unpack(direction)).id
    elseif not current and by_pad and core.is_in_use() and core.take(key) then
      focus = focusable[1].id
    end
  end
end

function core.finish()
  finished, doubled = true, doubled and input.mouse_down()
  if fresh then return end
  if top == live then move_focus() end
  if not input.mouse_down() then pressed = nil end
  if top > math.max(live, 0) then
    focus_below[math.max(live, 0)], focus = focus, nil
  elseif top < live then
    focus = focus_below[top]
    for id in pairs(memories) do
      if id > (top + 1) * LAYER then memories[id] = nil end
    end
  end
  live = top
end

--- Draws `draw` as a layer that takes all input.
---@param draw function
function core.above(draw)
  local layer, clip = core.layer, core.clip
  core.layer, core.clip = layer + 1, nil
  top = math.max(top, core.layer)
  draw()
  core.layer, core.clip = layer, clip
end

---@return integer
function core.next_id()
  counts[core.layer] = (counts[core.layer] or 0) + 1
  return core.layer * LAYER + counts[core.layer]
end

--- The room that the next widget will have: where it starts, and its width.
---@param options PlaceOptions
---@return number x, number y, number width
function core.room(options)
  if options.x or options.y then return options.x or box.x, options.y or box.y, options.width or 220 end
  return box.x, box.y, options.width or box.widths and box.widths[box.cell] or box.width
end

--- Takes the next place in the layout, unless the options give a position.
---@param height number
---@param options PlaceOptions
---@return Rect
function core.place(height, options)
  local x, y, width = core.room(options)
  local rect = { x = x, y = y, width = width, height = options.height or height }
  if options.x or options.y then return rect end
  box.bottom = math.max(box.bottom or y, y + rect.height)
  if box.widths and box.cell < #box.widths then
    box.x, box.cell = x + box.widths[box.cell] + box.gap, box.cell + 1
  else
    box.x, box.y, box.cell = box.left or box.x, box.bottom + box.gap, 1
  end
  return rect
end

--- Lays out the widgets of `draw` in a new box, and returns the height they took.
---@param inner table # x, y, width, gap, and for a row its widths
---@param draw function
---@return number
function core.fill(inner, draw)
  local outer, start = box, inner.y
  box = inner
  box.left, box.cell = inner.x, 1
  draw()
  box = outer
  return (inner.bottom or start) - start
end

---@param rect Rect
---@return boolean
function core.under_mouse(rect)
  local x, y = gfx.to_local(input.mouse())
  if finger.is_away() then return false end
  return core.is_live() and geom.contains(rect, x, y) and (not core.clip or geom.contains(core.clip, x, y))
end

--- Makes a rectangle a widget. `options.focus` takes the focus when nothing has it. With `has_parts`, the widget
--- notes by itself where it can be touched.
---@param rect Rect
---@param options { disabled: boolean?, focus: boolean?, key: string?, typing: boolean?, has_parts: boolean? }
---@return Sensed
function core.sense(rect, options)
  local state = rect --[[@as Sensed]]
  state.id = core.next_id()
  state.hover, state.held, state.clicked, state.focused, state.ring = false, false, false, false, false
  if options.disabled or not core.is_live() then return state end

  table.insert(focusable, state)
  if not options.has_parts then phone.note_widget("target", rect) end
  if options.focus then is_led = true end
  state.hover = core.under_mouse(rect) and (pressed == nil or pressed == state.id)
  if state.hover and input.mouse_pressed() then
    pressed, focus = state.id, state.id
  end
  if options.focus and not focus then focus = state.id end
  state.held = pressed == state.id and input.mouse_down() and not finger.is_away()
  state.focused = focus == state.id
  state.clicked = pressed == state.id and not state.held and state.hover and not finger.is_spoilt()
    or state.focused and (core.take "enter" or not options.typing and core.take "space")
    or options.key ~= nil and not (core.was_typing and text.len(options.key) == 1) and core.take(options.key)
  state.ring = state.focused and keyboard
  if state.ring then core.in_view = state end
  return state
end

--- Whether a slider or a choice should follow the pointer. In what scrolls, a finger that lands on one may only mean to
--- scroll, so it counts once it has slid across, or is lifted.
---@param state Sensed
---@return boolean
function core.is_gripped(state)
  if not (core.clip and finger.is_used()) then return state.held end
  return state.held and finger.slides_across() or state.clicked and state.hover
end

--- Draws the ring that shows the keyboard's focus.
---@param state Sensed
function core.ring(state)
  if not state.ring then return end
  local options = { outline = 2, radius = ui.theme.radius + 4 }
  gfx.rect(state.x - 4, state.y - 4, state.width + 8, state.height + 8, ui.theme.text, options)
end

--- The theme's font for `"sans"`, which is the default, and for `"bold"`. Any other font is itself.
---@param font? string
---@return string
function core.font(font)
  local theme = ui.theme
  if font == "bold" then return theme.bold == "bold" and theme.font ~= "sans" and theme.font or theme.bold end
  if font == nil or font == "sans" then return theme.font end
  return font
end

-- On a phone, text cannot shrink far, so it takes more lines if the rectangle has room for them.
local function write_wrapped(shown, rect, color, style, align)
  local wrapped = { size = style.size, font = style.font, width = rect.width, align = align, valign = "middle" }
  if select(2, gfx.measure(shown, wrapped)) > rect.height + 2 then return false end
  gfx.text(shown, rect.x, rect.y + rect.height / 2, color, wrapped)
  return true
end

--- Writes one line, centred on the height of a rectangle, smaller if need be, and cut short as a last resort.
---@param label Text
---@param rect Rect
---@param color Color
---@param options { size: number?, align: string?, font: string? }
function core.caption(label, rect, color, options)
  local shown, size = tr(label), phone.text_size(options.size or ui.theme.size)
  local font = core.font(options.font)
  local width = gfx.measure(shown, { size = size, font = font })
  local least = phone.posture and phone.SMALLEST_TEXT / size or 0.75
  local style = { size = size * math.max(least, math.min(1, rect.width / math.max(width, 1))), font = font }
  if width * least > rect.width then
    if phone.posture and write_wrapped(shown, rect, color, style, options.align) then return end
    local count = math.ceil(text.len(shown) * rect.width / (width * least))
    repeat
      count = count - 1
      shown = text.sub(shown, 1, math.max(count, 0)) .. "…"
    until count <= 0 or gfx.measure(shown, style) <= rect.width
  end
  style.align, style.valign = options.align, "middle"
  local share = options.align == "center" and 0.5 or options.align == "right" and 1 or 0
  gfx.text(shown, rect.x + rect.width * share, rect.y + rect.height / 2, color, style)
end

--- A rectangle less a margin on its left and right.
---@param rect Rect
---@param left number
---@param right? number
---@return Rect
function core.inset(rect, left, right)
  return { x = rect.x + left, y = rect.y, width = rect.width - left - (right or left), height = rect.height }
end

---@param rect Rect
---@param color Color
---@param outline? number
function core.plate(rect, color, outline)
  gfx.rect(rect.x, rect.y, rect.width, rect.height, color, { radius = ui.theme.radius, outline = outline })
end

return core
