-- The text field.

local core = require "engine.ui.core"

local theme = ui.theme

-- Each takes the characters and the caret, and returns the new caret.
local EDITS = {
  left = function(_, caret)
    return math.max(0, caret - 1)
  end,
  right = function(characters, caret)
    return math.min(#characters, caret + 1)
  end,
  home = function()
    return 0
  end,
  ["end"] = function(characters)
    return #characters
  end,
  backspace = function(characters, caret)
    if caret > 0 then table.remove(characters, caret) end
    return math.max(0, caret - 1)
  end,
  delete = function(characters, caret)
    if caret < #characters then table.remove(characters, caret + 1) end
    return caret
  end,
}

local function edit(characters, caret, longest)
  local others = {}
  for _, event in ipairs(core.events) do
    if event.text then
      for _, character in ipairs(text.chars(event.text)) do
        if #characters < longest then
          caret = caret + 1
          table.insert(characters, caret, character)
        end
      end
    elseif EDITS[event.key] then
      caret = EDITS[event.key](characters, caret)
    else
      table.insert(others, event)
    end
  end
  core.events = others
  return caret
end

---@class FieldOptions: AreaOptions
---@field hint? Text
---@field hidden? boolean
---@field max? integer

--- A line of text to type in. Returns the new text, and true when Enter is pressed. `hint` shows while it is empty,
--- `hidden` shows dots, and `max` limits its length (200 characters unless told otherwise).
--- Example:
--- local name = ""
--- function draw() name = ui.field(name, { hint = "Your name", focus = true }) end
---@param value string
---@param options? FieldOptions
---@return string text, boolean entered
function ui.field(value, options)
  options = options or {}
  local rect = core.place(theme.height, options)
  local state = core.sense(rect, { disabled = options.disabled, focus = options.focus, typing = true })
  local characters, memory = text.chars(value), core.remember(state.id, "field", { shift = 0 })
  local caret = memory.value == value and memory.caret or #characters
  if state.focused then
    core.typing = true
    caret = edit(characters, caret, options.max or 200)
    value = table.concat(characters)
  end

  local function shown(count)
    return options.hidden and ("●"):rep(count) or table.concat(characters, "", 1, count)
  end
  local function width(count)
    return (gfx.measure(shown(count), { size = theme.size }))
  end
  local room = core.inset(state, 14)
  if state.hover and input.mouse_pressed() then
    local x = gfx.to_local(input.mouse()) - room.x + memory.shift
    caret = 0
    while caret < #characters and (width(caret) + width(caret + 1)) / 2 < x do
      caret = caret + 1
    end
  end
  memory.value, memory.caret = value, caret
  -- A long text slides only as far as it must to keep the caret in sight.
  local shift = math.min(memory.shift, width(caret), width(#characters) - room.width + 2)
  memory.shift = state.focused and math.max(0, shift, width(caret) - room.width + 2) or 0
  local left = room.x - memory.shift

  core.plate(state, theme.sunken)
  core.plate(state, state.focused and theme.accent or state.hover and theme.muted or theme.hover, 2)
  if value == "" and options.hint then core.caption(options.hint, core.inset(room, 4, 0), theme.muted, {}) end
  local middle = state.y + state.height / 2
  gfx.clip(room.x - 1, room.y, room.width + 2, room.height, function()
    gfx.text(
      shown(#characters),
      left,
      middle,
      options.disabled and theme.muted or theme.text,
      { size = theme.size, valign = "middle" }
    )
    if state.focused then gfx.rect(left + width(caret), middle - 12, 2, 24, theme.accent) end
  end)
  return value, state.clicked and core.pressed "enter"
end
