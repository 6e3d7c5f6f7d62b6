-- Calls `on_touch` and `on_leave`, on the bodies and on their world. Private.
--
-- A callback may remove a body. So the touches of a step wait in `world._pending_touches`, and each is looked at again in its turn.

local callbacks = {}

--- Whether there is any callback. If not, the solver need not report touches.
---@param world table
---@return boolean
function callbacks.exist(world)
  if world.on_touch or world.on_leave then return true end
  local bodies = world.bodies
  for index = 1, #bodies do
    local body = bodies[index]
    if type(body) == "table" and (body.on_touch or body.on_leave) then return true end
  end
  return false
end

-- Once a callback has removed either body, the others are not called.
local function call_on_touch(world, a, b, hit)
  if a.on_touch and not (a.removed or b.removed) then a:on_touch(b, hit) end
  if b.on_touch and not (a.removed or b.removed) then
    -- Taking from 0 never gives -0.0, which a minus sign would.
    local normal = { x = 0 - hit.normal.x, y = 0 - hit.normal.y }
    b:on_touch(a, { x = hit.x, y = hit.y, normal = normal, speed = hit.speed })
  end
  if world.on_touch and not (a.removed or b.removed) then world:on_touch(a, b, hit) end
end

local function call_on_leave(world, a, b)
  if a.on_leave and not a.removed then a:on_leave(b) end
  if b.on_leave and not b.removed then b:on_leave(a) end
  if world.on_leave then world:on_leave(a, b) end
end

--- Calls the callbacks for what happened in a step.
---@param world table
---@param events any[] # by threes: the places of two bodies, then their hit, or false if they have parted
function callbacks.after_step(world, events)
  local bodies = world.bodies
  local waiting = {} -- the next one last
  for index = #events - 2, 1, -3 do
    table.insert(waiting, { a = bodies[events[index]], b = bodies[events[index + 1]], hit = events[index + 2] })
  end
  world._pending_touches = waiting
  while waiting[1] do
    local touch = table.remove(waiting)
    if touch.hit then
      call_on_touch(world, touch.a, touch.b, touch.hit)
    else
      call_on_leave(world, touch.a, touch.b)
    end
  end
  world._pending_touches = nil
end

-- Whether two bodies have only just touched, and their `on_touch` is still to come.
local function is_touch_waiting(world, a, b)
  for _, touch in ipairs(world._pending_touches or {}) do
    local is_same_pair = (touch.a == a and touch.b == b) or (touch.a == b and touch.b == a)
    if touch.hit and is_same_pair then return true end
  end
  return false
end

--- Calls `on_leave` for all that a removed body was touching.
---@param world table
---@param body table
---@param contacts Touch[] # as they were before it was removed
function callbacks.after_removal(world, body, contacts)
  for _, contact in ipairs(contacts) do
    local other = contact.body --[[@as RigidBody]]
    if not other.removed and not is_touch_waiting(world, body, other) then call_on_leave(world, body, other) end
  end
end

return callbacks
