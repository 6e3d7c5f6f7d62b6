-- The widgets. Call them in `draw`: each draws itself, and returns what the user did to it.

local common = require "engine.common"
local core = require "engine.ui.core"
local phone = require "engine.phone"

local theme = ui.theme

-- The width that a widget with these options is about to get.
local function next_width(options)
  local _, _, width = core.room(options)
  return width
end

---@class LabelOptions: PlaceOptions
---@field size? number
---@field color? Color
---@field align? string
---@field font? string

--- A text, wrapped to the width of the layout. Given a `height`, it is one line centred in it.
--- Example: ui.label({ fr = "Bonjour", en = "Hello" }, { size = 28, font = "bold" })
---@param label Text
---@param options? LabelOptions
function ui.label(label, options)
  options = options or {}
  local color = options.color or theme.text
  if options.height then return core.caption(label, core.place(0, options), color, options) end
  local style = { font = core.font(options.font), align = options.align }
  style.size = phone.text_size(options.size or theme.size)
  style.width = next_width(options)
  local _, height = gfx.measure(label, style)
  local rect = core.place(height, options)
  gfx.text(label, rect.x, rect.y, color, style)
end

--- Empty room. Returns its rectangle, to draw anything in.
--- Example:
--- local rect = ui.space(40)
--- gfx.rect(rect.x, rect.y, rect.width, rect.height, "teal")
---@param height? number
---@return Rect
function ui.space(height)
  return core.place(height or 0, {})
end

--- The width that the next widget will have.
--- Example: ui.area { height = ui.width() / 2 }
---@return number
function ui.width()
  return next_width {}
end

---@class AreaOptions: PlaceOptions
---@field disabled? boolean
---@field focus? boolean
---@field key? string

--- A widget that you draw yourself. Returns its rectangle, with `hover`, `held`, `clicked` and `focused`.
--- `focus` takes the keyboard's focus when nothing has it, and `key` is a shortcut.
--- Example:
--- local spot = ui.area { height = 80 }
--- gfx.rect(spot.x, spot.y, spot.width, spot.height, spot.hover and "gold" or "gray")
---@param options? AreaOptions
---@return Sensed
function ui.area(options)
  local state = core.sense(core.place(theme.height, options or {}), options or {})
  core.ring(state)
  return state
end

--- Takes a press of a key, or its repeat, so that no widget acts on it. False under a dialog.
--- Example: if ui.area().focused and ui.take_key("left") then print("left") end
---@param key string
---@return boolean
function ui.take_key(key)
  return core.is_live() and core.take(key, true)
end

--- Whether the click under way is the second of a double click, wherever the first one landed. A board can ignore it.
--- Example: if ui.area().clicked and not ui.double_click() then print("play") end
---@return boolean
function ui.double_click()
  return core.doubled()
end

--- Whether a dialog is open or a text field has the keyboard, so that the game should ignore keys.
--- Example: function key_pressed(key) if not ui.busy() then print(key) end end
---@return boolean
function ui.busy()
  return core.has_dialog() or core.typing
end

-- The height of a text at the smallest size that a phone shows.
local function small_text_height(label, width, font)
  local _, height = gfx.measure(label, { size = phone.SMALLEST_TEXT, font = core.font(font), width = width })
  return height
end

local function button_padding(width)
  return math.min(10, width / (phone.posture and 20 or 10))
end

-- On a phone, a button is tall enough for a finger, and for its label on several lines.
local function place_button(label, options, font)
  if not phone.posture then return core.place(theme.height, options) end
  local width = next_width(options)
  local needed = small_text_height(label, width - 2 * button_padding(width), font)
  local height = math.max(phone.target_size(options.height or theme.height), needed)
  return core.place(height, { x = options.x, y = options.y, width = options.width })
end

---@class ButtonOptions: AreaOptions
---@field primary? boolean
---@field color? Color
---@field size? number

--- A button. Returns true when it is pressed. A `primary` one stands out, and Enter presses it at first.
--- Example: if ui.button({ fr = "Jouer", en = "Play" }, { primary = true }) then print("go") end
---@param label Text
---@param options? ButtonOptions
---@return boolean
function ui.button(label, options)
  options = options or {}
  local focus = options.focus
  if focus == nil then focus = options.primary end
  local bright = options.color
  if options.primary and not bright then bright = theme.accent end
  local font = bright and "bold" or "sans"
  local state =
    core.sense(place_button(label, options, font), { disabled = options.disabled, focus = focus, key = options.key })
  local fill = bright or theme.raised
  local ink = bright and theme.on_accent or theme.text
  if options.disabled then
    fill = gfx.fade(fill, 0.35)
    ink = gfx.fade(theme.muted, 0.7)
  elseif state.hover then
    local tint = state.held and "black" or "white"
    fill = gfx.mix(fill, tint, bright and 0.22 or 0.1)
  end
  core.plate(state, fill)
  local style = { align = "center", font = font, size = options.size }
  core.caption(label, core.inset(state, button_padding(state.width)), ink, style)
  core.ring(state)
  return state.clicked
end

---@class CheckboxOptions: AreaOptions
---@field about? Text
---@field aside? Text

--- A checkbox, with a line of explanation if `about` is given, and `aside` on its right, except on a phone. Returns its
--- new value.
--- Example:
--- local music = true
--- function draw() music = ui.checkbox("Music", music) end
---@param label Text
---@param checked? boolean
---@param options? CheckboxOptions
---@return boolean
function ui.checkbox(label, checked, options)
  options = options or {}
  local about_height = 20
  if options.about and phone.posture then
    about_height = math.max(20, small_text_height(options.about, next_width(options) - 58))
  end
  local height = 40
  if options.about then height = 36 + about_height end
  local state = core.sense(core.place(height, options), options)
  checked = state.clicked ~= (checked or false) -- a click turns it round
  if state.hover then
    core.plate(state, theme.hover)
  elseif checked and options.about then
    core.plate(state, theme.raised)
  end
  local x, y = state.x + 12, state.y + state.height / 2 - 12
  if not checked then
    gfx.rect(x, y, 24, 24, theme.muted, { radius = 6, outline = 2 })
  else
    gfx.rect(x, y, 24, 24, theme.accent, { radius = 6 })
    gfx.line(x + 6, y + 12.5, x + 10.5, y + 17, theme.on_accent, { width = 3 })
    gfx.line(x + 10.5, y + 17, x + 18, y + 7.5, theme.on_accent, { width = 3 })
  end
  local room = core.inset(state, 50, 8)
  local ink = options.disabled and theme.muted or theme.text
  if options.about then
    local top = y - (about_height - 20) / 2
    local about = { x = room.x, y = top + 13, width = room.width, height = about_height }
    core.caption(options.about, about, theme.muted, { size = 14 })
    room.y = top - 10
    room.height = 24
  end
  if options.aside and not phone.posture then
    local aside = core.inset(room, room.width * 0.65, 6)
    core.caption(options.aside, aside, theme.muted, { size = 13, font = "mono", align = "right" })
    local aside_width = gfx.measure(options.aside, { size = 13, font = "mono" })
    room.width = room.width - math.min(room.width * 0.35, aside_width) - 14
  end
  core.caption(label, room, ink, { font = options.about and "bold" or "sans" })
  core.ring(state)
  return checked
end

local function value_width(value)
  return gfx.measure(value, { size = 16, font = core.font "bold" }) + 8
end

-- What a heading needs beyond its one line. Only a phone gives it more.
local function extra_lines(label, value, options)
  if not phone.posture or options.height then return 0 end
  return math.max(0, small_text_height(label, next_width(options) - value_width(value)) - 24)
end

-- The label on the left of a control and its value on the right.
local function heading(rect, label, value, extra)
  local line = { x = rect.x, y = rect.y, width = rect.width, height = 24 + extra }
  core.caption(label, core.inset(line, 0, value_width(value)), theme.muted, { size = 16 })
  core.caption(value, line, theme.text, { size = 16, align = "right", font = "bold" })
end

---@class SliderOptions: AreaOptions
---@field step? number
---@field curve? number # above 1, small values get more of the track
---@field shown? Text # in place of the number

--- A slider, moved by the mouse, the arrows, Page Up and Down, Home and End. Returns its new value.
--- Example:
--- local speed = 5
--- function draw() speed = ui.slider("Speed", speed, 1, 10) end
---@param label Text
---@param value number
---@param min number
---@param max number
---@param options? SliderOptions
---@return number
function ui.slider(label, value, min, max, options)
  options = options or {}
  local extra = extra_lines(label, tr(options.shown or ("%g"):format(max)), options)
  local state = core.sense(core.place(theme.height + 4 + extra, options), options)
  local track = core.inset(state, 10)
  local usual_step = max - min > 2 and 1 or 0.01
  local step = options.step or usual_step
  local wanted = nil
  local curve = options.curve or 1
  if core.is_gripped(state) then
    local mouse_x = gfx.to_local(input.mouse())
    local along = math.max(0, (mouse_x - track.x) / track.width)
    wanted = min + along ^ curve * (max - min)
  end
  local moves =
    { left = -step, right = step, pagedown = -10 * step, pageup = 10 * step, home = min - value, ["end"] = max - value }
  for key, move in pairs(moves) do
    if state.focused and core.take(key, true) then wanted = value + move end
  end
  if wanted then
    -- Both ends can be reached, even when they fall between two steps.
    if wanted > min and wanted < max then wanted = math.floor(wanted / step + 0.5) * step end
    -- Going through text turns 0.30000000000000004 into 0.3, and 4.0 into 4.
    value = tonumber(("%.12g"):format(common.clamp(wanted, min, max))) --[[@as number]]
  end
  heading(state, label, tr(options.shown or ("%g"):format(value)), extra)
  local y = state.y + state.height - 13
  local share = 0.0
  if max > min then share = common.clamp((value - min) / (max - min), 0, 1) ^ (1 / curve) end
  local x = track.x + track.width * share
  gfx.line(track.x, y, track.x + track.width, y, theme.hover, { width = 6 })
  gfx.line(track.x, y, x, y, options.disabled and theme.muted or theme.accent, { width = 6 })
  gfx.circle(x, y, state.hover and 11 or 9, theme.text)
  core.ring(state)
  return value
end

---@class ChoiceOptions: AreaOptions
---@field labels? table

local function choice_label(choice, options)
  local label = options.labels and options.labels[choice]
  return label or tostring(choice)
end

-- On a phone, choices that do not fit side by side take more rows.
local function choice_rows(choices, options)
  if not phone.posture or options.height then return 1 end
  local style = { size = phone.SMALLEST_TEXT, font = core.font "bold" }
  local widest = phone.SMALLEST_TARGET + 0.0
  for _, choice in ipairs(choices) do
    -- A label may take two lines.
    local label = tr(choice_label(choice, options))
    widest = math.max(widest, 0.66 * gfx.measure(label, style) + 8)
    for word in label:gmatch "[^ ]+" do
      widest = math.max(widest, gfx.measure(word, style) + 8)
    end
  end
  local columns = math.max(1, (next_width(options) - 8) // widest)
  return math.max(1, math.ceil(#choices / columns))
end

-- The part of a choice that each value has, from its top to its foot.
local function choice_cells(rect, count, rows)
  local cells = {}
  local columns = math.ceil(count / rows)
  local width, height = (rect.width - 8) / columns, rect.height / rows
  for index = 0, count - 1 do
    local x, y = rect.x + 4 + index % columns * width, rect.y + index // columns * height
    table.insert(cells, { x = x, y = y, width = width, height = height })
  end
  return cells
end

--- One value among a few, side by side. `labels` gives the text of each. Returns the value chosen.
--- Example:
--- local level = "easy"
--- function draw() level = ui.choice(level, { "easy", "hard" }, { labels = { hard = "Hard!" } }) end
---@param value any
---@param choices any[]
---@param options? ChoiceOptions
---@return any
function ui.choice(value, choices, options)
  options = options or {}
  local rows = choice_rows(choices, options)
  local rect = core.place(rows * phone.target_size(theme.height - 4), options)
  local state =
    core.sense(rect, { disabled = options.disabled, focus = options.focus, key = options.key, has_parts = true })
  local cells = choice_cells(state, #choices, rows)
  local mouse_x, mouse_y = gfx.to_local(input.mouse())
  local chosen, pointed = nil, nil
  for index, choice in ipairs(choices) do
    if choice == value then chosen = index end
    if state.hover and geom.contains(cells[index], mouse_x, mouse_y) then pointed = index end
    if core.is_live() and not options.disabled then phone.note_widget("target", cells[index]) end
  end
  if core.is_gripped(state) then chosen = pointed or chosen end
  if state.focused and core.take("left", true) then chosen = math.max(1, (chosen or 2) - 1) end
  if state.focused and core.take("right", true) then chosen = math.min(#choices, (chosen or 0) + 1) end
  core.plate(state, theme.sunken)
  for index, choice in ipairs(choices) do
    local cell = cells[index]
    cell.y = cell.y + 4
    cell.height = cell.height - 8
    if index == chosen or index == pointed then
      local fill = index == chosen and theme.hover or theme.surface
      gfx.rect(cell.x, cell.y, cell.width, cell.height, fill, { radius = 7 })
    end
    local label = choice_label(choice, options)
    local style = { size = 16, align = "center", font = index == chosen and "bold" or "sans" }
    core.caption(label, core.inset(cell, 4), index == chosen and theme.accent or theme.muted, style)
  end
  core.ring(state)
  if chosen then return choices[chosen] end
  return value
end

---@class GaugeOptions: PlaceOptions
---@field color? Color
---@field shown? Text

--- A bar filled to a share from 0 to 1, under a label and the text `shown`.
--- Example: ui.gauge("Fuel", 0.4, { shown = "40 l", color = "orange" })
---@param label Text
---@param share number
---@param options? GaugeOptions
function ui.gauge(label, share, options)
  options = options or {}
  local extra = extra_lines(label, tr(options.shown or ""), options)
  local rect = core.place(36 + extra, options)
  heading(rect, label, tr(options.shown or ""), extra)
  local y = rect.y + rect.height - 8
  local filled = rect.width * common.clamp(share, 0, 1)
  gfx.rect(rect.x, y, rect.width, 8, theme.sunken, { radius = 4 })
  gfx.rect(rect.x, y, filled, 8, options.color or theme.accent, { radius = 4 })
end
