-- Lets any gamepad work the widgets, by handing them its buttons as keys. Private.

local core = require "engine.ui.core"
local pad_keyboard = require "engine.ui.pad_keyboard"

local pad = {}

local KEYS = {
  left = "left",
  right = "right",
  up = "up",
  down = "down",
  a = "space",
  start = "enter",
  b = "escape",
  back = "escape",
  lb = "backtab",
  rb = "tab",
  lt = "pageup",
  rt = "pagedown",
}

--- To be called before the widgets of a step.
function pad.start()
  if core.events[1] or input.mouse_pressed() then pad_keyboard.close() end
  local button, repeated = sys.widget_pad()
  if not button then return end
  if pad_keyboard.is_open() then return pad_keyboard.press(button) end
  -- A game that reads the pads has its own use for their buttons, except in its menus.
  local is_for_widgets = core.is_in_use() or not sys.pads_are_asked_for()
  if KEYS[button] and is_for_widgets then core.add_key { key = KEYS[button], repeated = repeated, by_pad = true } end
end

--- To be called after them.
pad.finish = pad_keyboard.draw

return pad
