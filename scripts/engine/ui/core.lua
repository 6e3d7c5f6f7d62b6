-- Gives the mouse, the keys and the keyboard's focus to the widgets. Private.
--
-- A widget is a function call, and no object is kept for it. Its *id* comes from its rank among the calls of one `draw`.
-- Widgets are drawn in *layers*: 0 for the screen, and one more for each dialog over it. Only the top one gets input.

local finger = require "engine.ui.finger"
local layout = require "engine.ui.layout"
local paint = require "engine.ui.paint"
local phone = require "engine.phone"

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
  typing = false, -- whether a text field has the keyboard
  is_menu = false, -- whether this step's screen is all widgets
  was_typing = false, -- `typing` and `is_menu`, as they were in the last step
  was_menu = false,
  ---@type table? # the widget that the `ui.scroll` around it must bring into sight
  in_view = nil,

  -- A widget needs the layout and the drawing too, and finds them here.
  room = layout.room,
  place = layout.place,
  fill = layout.fill,
  caption = paint.caption,
  font = paint.font,
  inset = paint.inset,
  plate = paint.plate,
  ring = paint.ring,
}

local IDS_PER_LAYER = 10000
local SUSPENDED = -1000 -- a layer that never gets input
local NO_LAYER = -1
local DOUBLE_CLICK_SECONDS = 0.5
local DOUBLE_CLICK_PIXELS = 8
local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

-- What lasts from one step to the next.
local memories = {} -- by id: see `core.remember`
local focus = nil -- the id of the widget that has the keyboard
local focus_below = {} -- by layer: the focus to give back when the dialog over it closes
local pressed = nil -- the id of the widget on which the button went down
local live_layer = 0 -- the one that gets input; none during the first step of a scene
local keyboard = false -- whether it was used since the last click
local is_new_scene = false
local has_finished = true -- false if an error stopped the last step
local click = { x = 0, y = 0, time = -math.huge } -- the last one that was not the second of a double click
local doubled = false -- see `core.doubled`

-- What is gathered during one step.
local counts = {} -- by layer: how many widgets it has
local focusable = {}
local top_layer = 0
local by_pad = false -- whether a pad pressed something
local keys_pressed = {} -- whether or not a widget has taken them
local focus_is_asked_for = false
local suspended = {} -- for each `core.suspend`, the layer and then the box to come back to

local function note_click()
  local x, y = input.mouse()
  local is_near = math.abs(x - click.x) <= DOUBLE_CLICK_PIXELS and math.abs(y - click.y) <= DOUBLE_CLICK_PIXELS
  doubled = is_near and sys.now() - click.time < DOUBLE_CLICK_SECONDS
  if not doubled then click = { x = x, y = y, time = sys.now() } end
end

--- Makes the next step forget the focus and all that widgets remember, since the screen has changed.
function core.reset()
  is_new_scene = true
  live_layer = NO_LAYER
end

--- Gives the widgets of this step a key: its `key`, and whether it is `repeated` or `by_pad`.
---@param event table
function core.add_key(event)
  if not event.repeated then keys_pressed[event.key] = true end
  by_pad = event.by_pad or false
  table.insert(core.events, event)
end

local function clear_step()
  core.events = {}
  core.wheel = 0
  core.layer = 0
  core.clip = nil
  core.was_typing = core.typing
  core.typing = false
  core.was_menu = core.is_menu
  core.is_menu = false
  counts = {}
  focusable = {}
  top_layer = 0
  by_pad = false
  keys_pressed = {}
  focus_is_asked_for = false
  layout.restart()
end

--- To be called before the widgets of a step.
---@param events any[][] # each is the name of a callback, then its arguments
function core.start(events)
  if is_new_scene then
    focus = nil
    focus_below = {}
    pressed = nil
    memories = {}
    is_new_scene = false
  end
  clear_step()
  if not has_finished then
    -- The step that failed has left its click behind.
    if not input.mouse_down() then pressed = nil end
    -- Game time stood still under its error, so the next click would look like a double click.
    click.time = -math.huge
  end
  has_finished = false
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
    layout.restore(table.remove(suspended))
    core.layer = table.remove(suspended)
  end,
})

--- Until its result is closed, widgets get no input, and take no place or rank from the others.
---@return table
function core.suspend()
  table.insert(suspended, core.layer)
  table.insert(suspended, layout.restart())
  core.layer = SUSPENDED
  return RESUME
end

--- Whether the widgets being drawn get input.
---@return boolean
function core.is_live()
  return core.layer == live_layer
end

---@return boolean
function core.has_dialog()
  return live_layer > 0
end

--- Whether the player is among widgets, rather than in the game.
---@return boolean
function core.is_in_use()
  return focus ~= nil or core.was_menu or core.has_dialog()
end

--- Whether this step's screen is worked through its widgets, and needs no keys on a touch screen.
---@return boolean
function core.is_of_widgets()
  return focus_is_asked_for or core.is_menu or top_layer > 0 or is_new_scene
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
    memories[id] = first
    first.kind = kind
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
    local step = 1
    if is_backtab or input.down "shift" then step = -1 end
    -- With no focus yet, Tab goes to the first widget, and Shift and Tab to the last.
    local from = current or (step == 1 and 0 or 1)
    focus = focusable[(from + step - 1) % #focusable + 1].id
  end
  for key, direction in pairs(DIRECTIONS) do
    if current and core.take(key, true) then
      focus = layout.neighbour(focusable, focusable[current], table.unpack(direction)).id
    elseif not current and by_pad and core.is_in_use() and core.take(key) then
      focus = focusable[1].id
    end
  end
end

--- To be called after the widgets of a step.
function core.finish()
  has_finished = true
  doubled = doubled and input.mouse_down()
  if is_new_scene then return end
  if top_layer == live_layer then move_focus() end
  if not input.mouse_down() then pressed = nil end

  local old_top = math.max(live_layer, 0)
  if top_layer > old_top then
    -- A dialog has opened.
    focus_below[old_top] = focus
    focus = nil
  elseif top_layer < live_layer then
    -- A dialog has closed.
    focus = focus_below[top_layer]
    for id in pairs(memories) do
      if id > (top_layer + 1) * IDS_PER_LAYER then memories[id] = nil end
    end
  end
  live_layer = top_layer
end

--- Draws `draw` as a layer that takes all input.
---@param draw function
function core.above(draw)
  local layer = core.layer
  local clip = core.clip
  core.layer = layer + 1
  core.clip = nil
  top_layer = math.max(top_layer, core.layer)
  draw()
  core.layer = layer
  core.clip = clip
end

--- Gives the next widget its id.
---@return integer
function core.next_id()
  counts[core.layer] = (counts[core.layer] or 0) + 1
  return core.layer * IDS_PER_LAYER + counts[core.layer]
end

---@param rect Rect
---@return boolean
function core.under_mouse(rect)
  local x, y = gfx.to_local(input.mouse())
  if finger.is_away() then return false end
  return core.is_live() and geom.contains(rect, x, y) and (not core.clip or geom.contains(core.clip, x, y))
end

-- Whether a click, Enter, Space or its shortcut presses a widget. A key that does so is taken.
local function is_clicked(state, options)
  local is_released = pressed == state.id and not state.held and state.hover
  if is_released and not finger.is_cancelled() then return true end
  if state.focused then
    if core.take "enter" then return true end
    if not options.typing and core.take "space" then return true end
  end
  if options.key == nil then return false end
  -- A letter typed in a text field is no shortcut.
  if core.was_typing and text.len(options.key) == 1 then return false end
  return core.take(options.key)
end

--- Makes a rectangle a widget. `options.focus` takes the focus when nothing has it. With `has_parts`, the widget
--- notes by itself where it can be touched.
---@param rect Rect
---@param options { disabled: boolean?, focus: boolean?, key: string?, typing: boolean?, has_parts: boolean? }
---@return Sensed
function core.sense(rect, options)
  local state = rect --[[@as Sensed]]
  state.id = core.next_id()
  state.hover = false
  state.held = false
  state.clicked = false
  state.focused = false
  state.ring = false
  if options.disabled or not core.is_live() then return state end

  table.insert(focusable, state)
  if not options.has_parts then phone.note_widget("target", rect) end
  if options.focus then focus_is_asked_for = true end
  state.hover = core.under_mouse(rect) and (pressed == nil or pressed == state.id)
  if state.hover and input.mouse_pressed() then
    pressed = state.id
    focus = state.id
  end
  if options.focus and not focus then focus = state.id end
  state.held = pressed == state.id and input.mouse_down() and not finger.is_away()
  state.focused = focus == state.id
  state.clicked = is_clicked(state, options)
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
  return (state.held and finger.slides_across()) or (state.clicked and state.hover)
end

return core
