-- `timer`: doing things later, on game time.

local common = require "engine.common"
local easing = require "engine.easing"

---@class timerlib
timer = {}

local EPSILON = 1e-9
local RANKS = 1 << 24 -- more timers than fit in memory

---@class Timer
---@field package key any
---@field package stopped? boolean
local Timer = {}
Timer.__index = Timer

-- By key. A timer made at the top of a file is keyed by its rank in that file, which is how a reload
-- pairs it with its old self.
local running = {}
local made_in = {} -- by file: how many timers its top level has made
local queue = {} -- the running timers again, oldest first
local reloads = nil -- how many there had been when `queue` was last rebuilt

---@class TimerOwner
---@field paused? boolean # its timers wait
---@field ended? boolean # its timers are cancelled

-- What the timers that start now belong to, if anything, and the file that was loading when it took over. The top
-- level of a file required since then keeps its timers.
local owner, owner_file = nil, nil

-- What this module returns, for the engine's loop and scenes.
local timers = {}

--- Calls a function. The timers that it starts belong to `new_owner`, and so do those that they start in their turn.
---@param new_owner? TimerOwner
---@param fn function
---@param ... any
---@return any ...
function timers.owning(new_owner, fn, ...)
  if not (new_owner or owner) then return fn(...) end
  local outer, outer_file = owner, owner_file
  owner, owner_file = new_owner, sys.loading()
  local _ <close> = common.on_exit(function()
    owner, owner_file = outer, outer_file
  end)
  return fn(...)
end

--- Stops a timer, a task or a tween.
--- Example: timer.every(1, print):cancel()
function Timer:cancel()
  if sys.silent() then return end
  if running[self.key] == self then running[self.key] = nil end
  self.stopped = true
end

local function add(fields)
  -- A move that is only imagined must leave nothing behind.
  if sys.silent() then return setmetatable(fields, Timer) end
  local file = sys.loading()
  fields.elapsed = 0
  fields.order = sys.unique()
  if file then
    made_in[file] = (made_in[file] or 0) + 1
    fields.key = file .. "#" .. made_in[file]
  else
    fields.key = "play#" .. fields.order
  end
  if file == owner_file then fields.owner = owner end
  running[fields.key] = fields
  queue[#queue + 1] = fields
  return setmetatable(fields, Timer)
end

--- The game time, in seconds since the start.
--- Example: local pulse = math.sin(timer.now())
---@return number
function timer.now()
  return sys.now()
end

--- The item of a list that it is time for, going round `rate` items a second. This is how frames make an animation.
--- Example: print(timer.cycle({ "a", "b", "c" }, 10)) --> a
---@generic T
---@param list T[]
---@param rate number
---@return T
function timer.cycle(list, rate)
  return list[math.floor(sys.now() * rate + EPSILON) % math.max(1, #list) + 1]
end

--- Calls a function once, later.
--- Example: timer.after(2, function() print("ding") end)
---@param seconds number
---@param fn function
---@return Timer
function timer.after(seconds, fn)
  return add { delay = seconds, fn = fn }
end

--- Calls a function again and again, once a step at most.
--- Example: timer.every(1, function() print("tick") end)
---@param seconds number
---@param fn function
---@return Timer
function timer.every(seconds, fn)
  return add { delay = seconds, fn = fn, repeats = true }
end

local function resume(task)
  local registered = task.key and running[task.key] == task
  -- A task that fails must not be tried again.
  task.delay = math.huge
  local _ <close> = common.on_exit(function()
    if task.delay == math.huge then task:cancel() end
  end)
  -- A task may wait in the middle of a scene's method, which must not go on owning what others start.
  local outer, outer_file = owner, owner_file
  if registered then task.delay = sys.advance(task.thread) or math.huge end
  owner, owner_file = outer, outer_file
end

--- Starts a task: a function that runs at once, and may pause with `timer.wait`.
--- Example:
--- timer.start(function()
---   print("ready")
---   timer.wait(1)
---   print("go")
--- end)
---@param fn function
---@return Timer
function timer.start(fn)
  local task = add { thread = sys.task(fn) }
  resume(task)
  return task
end

--- Pauses a task, or the main file. With no time given, until the next step.
--- Example: timer.wait(0.5)
---@param seconds? number
function timer.wait(seconds)
  sys.wait(seconds or 0)
end

---@class TweenOptions
---@field easing? string|fun(t: number): number
---@field done? function

--- Moves the numbers of a table smoothly to new values. `easing` is a function, or one of `linear`, `ease_in`,
--- `ease_out`, `smooth` (the default) and `overshoot`. `done` is called at the end.
--- Example:
--- local ball = { x = 0 }
--- timer.tween(1, ball, { x = 400 }, { easing = "ease_out" })
---@param seconds number
---@param subject table
---@param goal table
---@param options? TweenOptions
---@return Timer
function timer.tween(seconds, subject, goal, options)
  options = options or {}
  local from = {}
  local curve = options.easing or "smooth"
  if type(curve) ~= "function" and not easing[curve] then
    local hint = sys.hint_among(tostring(curve), { "linear", "ease_in", "ease_out", "smooth", "overshoot" })
    sys.fail({ fr = "timer.tween : cette courbe n'existe pas.", en = "timer.tween: there is no such easing." }, hint)
  end
  for key, value in pairs(goal) do
    if type(subject[key]) ~= "number" or type(value) ~= "number" then
      sys.fail {
        fr = ("timer.tween : %s doit être un nombre, au départ comme à l'arrivée."):format(key),
        en = ("timer.tween: %s must be a number, both at the start and in the goal."):format(key),
      }
    end
    from[key] = subject[key]
  end
  return add {
    delay = seconds,
    fn = options.done,
    subject = subject,
    from = from,
    goal = goal,
    curve = easing[curve] or curve,
  }
end

local function fire(one)
  local over = one.elapsed >= one.delay - EPSILON
  if one.subject then
    local share = 1
    if not over then share = one.curve(one.elapsed / one.delay) end
    for key, from in pairs(one.from) do
      if over then
        one.subject[key] = one.goal[key] -- exactly, with no rounding error
      else
        one.subject[key] = from + (one.goal[key] - from) * share
      end
    end
  end
  if not over then return end
  -- The time left over counts towards the next turn, but a late timer never catches up.
  one.elapsed = math.min(one.elapsed - one.delay, math.max(one.delay, 0), sys.STEP)
  if one.thread then return resume(one) end
  if not one.repeats then one:cancel() end
  if one.fn then one.fn() end
end

local function is_older(a, b)
  return a.order < b.order
end

-- This must make no table or function: that would shift the serial numbers of those that the game makes in this step.
local function rebuild_queue()
  reloads = sys.reloads()
  for index = #queue, 1, -1 do
    queue[index] = nil
  end
  for _, one in next, running do
    one.stopped = nil
    table.insert(queue, one)
  end
  table.sort(queue, is_older)
end

-- A number that sorts the most overdue timer first, and among equals the oldest. How early the timer is and its place
-- in the queue are packed in one integer, since integers sort fast.
local function firing_order(one, place)
  local early = common.clamp(one.delay - one.elapsed, -100, 100)
  return math.floor(early / EPSILON + 0.5) * RANKS + place
end

--- Lets time pass, drops the timers that have stopped from the queue, and fires those that are due.
---@param dt number
function timers.step(dt)
  if reloads ~= sys.reloads() then rebuild_queue() end
  local list = queue
  local kept = 0
  local due = {}
  for index = 1, #list do
    local one = list[index]
    list[index] = nil
    local its_owner = one.owner
    if its_owner and its_owner.ended then one:cancel() end
    if not one.stopped then
      kept = kept + 1
      list[kept] = one
      local is_paused = its_owner and its_owner.paused
      if not is_paused then
        one.elapsed = one.elapsed + dt
        -- A tween, which has a `subject`, acts at every step.
        local is_due = one.elapsed >= one.delay - EPSILON or one.subject
        if is_due then due[#due + 1] = firing_order(one, kept) end
      end
    end
  end
  table.sort(due)
  for index = 1, #due do
    local one = list[due[index] % RANKS]
    -- An earlier timer of this step may have changed the scene.
    local is_held = one.owner and (one.owner.paused or one.owner.ended)
    if not (one.stopped or is_held) then timers.owning(one.owner, fire, one) end
  end
end

---@return boolean
function timers.busy()
  return next(running) ~= nil
end

return timers
