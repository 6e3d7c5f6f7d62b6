-- The text field. editing.lua changes its text, and pad_keyboard.lua lets a pad type in it.

local core = require "engine.ui.core"
local editing = require "engine.ui.editing"
local finger = require "engine.ui.finger"
local pad_keyboard = require "engine.ui.pad_keyboard"
local phone = require "engine.phone"

local theme = ui.theme

local function take_events(line)
  local others = {}
  for _, event in ipairs(core.events) do
    if not editing.apply(line, event) then table.insert(others, event) end
  end
  core.events = others
end

-- The text up to a place, as it is drawn.
local function shown(line, place)
  if line.is_secret then return ("●"):rep(place) end
  return table.concat(line.characters, "", 1, place)
end

local function width(line, place)
  return (gfx.measure(shown(line, place), { size = theme.size, font = core.font() }))
end

-- The place that is nearest to a distance from the start of the text.
local function place_at(line, x)
  local first, last = 0, #line.characters
  while first < last do
    local middle = (first + last) // 2
    if (width(line, middle) + width(line, middle + 1)) / 2 < x then
      first = middle + 1
    else
      last = middle
    end
  end
  return first
end

-- A click sets the caret, a drag selects, and a double click selects all.
local function follow_mouse(line, state, memory, left)
  local x = gfx.to_local(input.mouse())
  if state.hover and input.mouse_pressed() then
    line.caret = place_at(line, x - left)
    if finger.is_used() or not input.down "shift" then line.anchor = line.caret end
    if core.doubled() and memory.was_focused then
      line.anchor, line.caret = 0, #line.characters
    end
  elseif state.held and x ~= memory.mouse_x then
    line.caret = place_at(line, x - left)
  end
  memory.mouse_x = x
  memory.was_focused = state.focused
end

local function draw_line(line, state, left, color)
  local middle = state.y + state.height / 2
  local from, to = editing.selection(line)
  if from < to then
    local start = width(line, from)
    gfx.rect(left + start, middle - 12, width(line, to) - start, 24, gfx.mix(theme.sunken, theme.accent, 0.35))
  end
  local style = { size = theme.size, font = core.font(), valign = "middle" }
  gfx.text(shown(line, #line.characters), left, middle, color, style)
  if state.focused then gfx.rect(left + width(line, line.caret), middle - 12, 2, 24, theme.accent) end
end

---@class FieldOptions: AreaOptions
---@field hint? Text
---@field hidden? boolean
---@field max? integer

--- A line of text to type in. Returns the new text, and true when Enter is pressed. `hint` shows while it is empty,
--- `hidden` shows dots, and `max` limits its length (200 characters unless told otherwise). It can be selected,
--- copied and pasted into, and a gamepad types in it with a keyboard on the screen.
--- Example:
--- local name = ""
--- function draw() name = ui.field(name, { hint = "Your name", focus = true }) end
---@param value string
---@param options? FieldOptions
---@return string text, boolean entered
function ui.field(value, options)
  options = options or {}
  local rect = core.place(phone.target_size(theme.height), options)
  local state =
    core.sense(rect, { disabled = options.disabled, focus = options.focus, typing = true, has_parts = true })
  if core.is_live() and not options.disabled then
    local kind = "field"
    if state.focused then kind = options.hidden and "secret" or "typing" end
    phone.note_widget(kind, rect)
  end
  local memory = core.remember(state.id, "field", { shift = 0 })
  local line = { characters = text.chars(value), longest = options.max or 200, is_secret = options.hidden }
  local is_unchanged = memory.value == value
  line.caret = #line.characters
  if is_unchanged then line.caret = memory.caret or line.caret end
  line.anchor = line.caret
  if is_unchanged and state.focused then line.anchor = memory.anchor or line.caret end
  if state.focused then
    core.typing = true
    pad_keyboard.follow(state)
    take_events(line)
    value = table.concat(line.characters)
  end

  local room = core.inset(state, 14)
  follow_mouse(line, state, memory, room.x - memory.shift)
  memory.value = value
  memory.caret = line.caret
  memory.anchor = line.anchor
  -- A long text slides only as far as it must to keep the caret in sight.
  local caret_x = width(line, line.caret)
  local shift = math.min(memory.shift, caret_x, width(line, #line.characters) - room.width + 2)
  memory.shift = 0
  if state.focused then memory.shift = math.max(0, shift, caret_x - room.width + 2) end

  core.plate(state, theme.sunken)
  local border = theme.hover
  if state.hover then border = theme.muted end
  if state.focused then border = theme.accent end
  core.plate(state, border, 2)
  if value == "" and options.hint then core.caption(options.hint, core.inset(room, 4, 0), theme.muted, {}) end
  gfx.clip(room.x - 1, room.y, room.width + 2, room.height, function()
    draw_line(line, state, room.x - memory.shift, options.disabled and theme.muted or theme.text)
  end)
  return value, state.clicked and core.pressed "enter"
end
