-- `ui.scroll`: a column that scrolls.
--
-- Its `memory` holds the `offset` by which it is scrolled, and the `height` that its contents had in the last step.

local common = require "engine.common"
local core = require "engine.ui.core"
local finger = require "engine.ui.finger"
local phone = require "engine.phone"

local scroll = {}

local theme = ui.theme

local RING_ROOM = 5 -- pixels around what scrolls, for the focus ring
local LINE = 48 -- pixels: what one notch of the wheel scrolls, and what stays in sight from one page to the next
local FRICTION = 0.94 -- the share of its speed that a flung list keeps at each step

--- The width that a scrollbar takes.
---@return number
function scroll.bar_width()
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
    if memory.finger_y and math.abs(speed) > 3 then finger.cancel_tap() end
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

local function draw_bar(rect, memory, extra)
  local thumb = math.max(32, rect.height * rect.height / memory.height)
  local from_right = phone.posture and 10 or 12
  local track = { x = rect.x + rect.width - from_right, y = rect.y, width = 14, height = rect.height }
  local is_caught = input.mouse_pressed() and core.under_mouse(track) and not finger.is_used()
  memory.dragging = input.mouse_down() and (memory.dragging or is_caught)
  if memory.dragging then
    local _, y = gfx.to_local(input.mouse())
    memory.offset = extra * common.clamp((y - rect.y - thumb / 2) / (rect.height - thumb), 0, 1)
  end
  gfx.rect(track.x + 5, rect.y, 6, rect.height, theme.sunken, { radius = 3 })
  local thumb_y = rect.y + (rect.height - thumb) * memory.offset / extra
  gfx.rect(track.x + 5, thumb_y, 6, thumb, theme.muted, { radius = 3 })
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
    width = width - scroll.bar_width()
  else
    memory.narrowed_at = nil
  end
  core.clip = common_part(rect, outer)
  core.in_view = nil
  local x, y = rect.x - RING_ROOM, rect.y - RING_ROOM
  gfx.clip(x, y, rect.width + 2 * RING_ROOM, rect.height + 2 * RING_ROOM, function()
    local inner = { x = rect.x, y = rect.y - memory.offset, width = width, gap = options.gap or theme.gap }
    memory.height = core.fill(inner, draw)
  end)
  core.clip = outer

  local extra = math.max(0, memory.height - rect.height)
  local target = core.in_view
  -- Within another one that scrolls, the outer one follows the focus too.
  core.in_view = outer_target
  if not outer_target and target and target.ring then
    core.in_view = { id = id, y = rect.y, height = rect.height, ring = true } --[[@as table]]
  end
  follow_wheel_and_keys(rect, memory, extra)
  bring_into_view(rect, memory, target)
  memory.offset = common.clamp(memory.offset, 0, extra)
  if memory.offset == 0 or memory.offset == extra then memory.speed = 0 end
  if extra > 0 then draw_bar(rect, memory, extra) end
end

return scroll
