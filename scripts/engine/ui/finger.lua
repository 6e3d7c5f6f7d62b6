-- Tells a finger's tap from its slide, for the widgets. Private.
--
-- The first finger is the mouse. But it scrolls by sliding, it is nowhere once lifted, and a second one may join it.

local phone = require "engine.phone"

local finger = {}

local TAP_TOLERANCE = 1 / 70 -- of the window's longer side: how far a tap may move

---@class Press
---@field x number
---@field y number
---@field direction? "across"|"down" # once it has moved
---@field owner? table # what it scrolls
---@field is_cancelled? boolean # whether it can no longer be a tap
---@field lifted_at? Point
---@field is_over? boolean # from the step after it was lifted

---@type Press? # the last one, unless the mouse has been used since
local press = nil

local function follow(current, x, y)
  local across, down = math.abs(x - current.x), math.abs(y - current.y)
  if not current.direction and math.max(across, down) > TAP_TOLERANCE * math.max(gfx.size()) then
    current.direction = across > down and "across" or "down"
  end
  if #input.touches() > 1 then current.is_cancelled = true end
  if not input.mouse_down() then current.lifted_at = { x = x, y = y } end
end

--- To be called before the widgets of a step.
function finger.start()
  local x, y = input.mouse()
  if input.mouse_pressed() then
    press = nil
    local is_a_finger = phone.is_touch or input.touches()[1]
    if is_a_finger then press = { x = x, y = y } end
  end
  if not press then return end
  local lifted_at = press.lifted_at
  if not lifted_at then return follow(press, x, y) end
  press.is_over = true
  if lifted_at.x ~= x or lifted_at.y ~= y then press = nil end
end

--- Whether the press under way is a finger's.
---@return boolean
function finger.is_used()
  return press ~= nil and not press.is_over
end

--- Whether widgets must take the mouse to be nowhere: the finger is lifted, or is scrolling.
---@return boolean
function finger.is_away()
  return press ~= nil and (press.is_over or press.owner ~= nil)
end

--- Whether lifting it must not count as a click.
---@return boolean
function finger.is_cancelled()
  return press ~= nil and press.is_cancelled == true
end

--- Keeps the press under way from counting as a click.
function finger.cancel_tap()
  if press then press.is_cancelled = true end
end

---@return boolean
function finger.slides_across()
  return press ~= nil and press.direction == "across"
end

--- Whether it is sliding up or down for this owner. The first to ask has it.
---@param owner table
---@return boolean
function finger.scrolls(owner)
  if not press or press.lifted_at or press.direction ~= "down" then return false end
  press.owner = press.owner or owner
  return press.owner == owner
end

return finger
