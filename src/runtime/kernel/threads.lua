-- Coroutines, as the engine and as scripts use them.
--
-- `ask`, `timer.wait` and `engine.quit` yield a signal. A signal passes up through the script's own
-- coroutines, so they work anywhere and the script never sees one.

local create, resume, yield, close = coroutine.create, coroutine.resume, coroutine.yield, coroutine.close

local threads = { ASK = {}, WAIT = {}, QUIT = {} }
local SIGNALS = { [threads.ASK] = true, [threads.WAIT] = true, [threads.QUIT] = true }
local DEEPEST_TRACE = 64

-- The coroutines that the engine made, each with its function. To a script they are the main thread.
threads.own = setmetatable({}, { __mode = "k" })

-- The error on its way up, with the calls of each coroutine that it has left.
local failure = nil

local function relay(thread, ok, ...)
  if not ok then return false, sys.message((...)) end
  if SIGNALS[(...)] then return relay(thread, resume(thread, yield(...))) end
  return true, ...
end

local function local_variables(thread, level, fn, variables)
  for index = 1, 255 do
    local name, value = debug.getupvalue(fn, index)
    if name and variables[name] == nil then variables[name] = value end
    name, value = debug.getlocal(thread, level, index)
    if name and variables[name] == nil then variables[name] = value end
  end
end

--- Notes where a coroutine failed, then closes it.
---@param thread thread
---@param err any
---@return { error: any, frames: table[], variables: table }
function threads.failed(thread, err)
  if not (failure and rawequal(failure.error, err)) then failure = { error = err, frames = {}, variables = {} } end
  local noted = failure
  for level = 0, DEEPEST_TRACE do
    local call = debug.getinfo(thread, level, "Slf")
    if not call then break end
    if call.source:sub(1, 1) == "@" and call.currentline > 0 then
      table.insert(noted.frames, { file = call.source:sub(2), line = call.currentline })
      if #noted.frames <= 3 then local_variables(thread, level, call.func, noted.variables) end
    end
  end
  close(thread)
  failure = noted
  return noted
end

function threads.forget_failure()
  failure = nil
end

---@param fn function
---@return thread
function threads.create(fn)
  local thread = create(fn)
  threads.own[thread] = fn
  return thread
end

local function advanced(thread, ok, signal, value)
  if not ok then
    signal = sys.message(signal)
    threads.failed(thread, signal)
    error(signal, 0)
  end
  if coroutine.status(thread) == "dead" then return nil end
  if signal == threads.WAIT then return value end
  if SIGNALS[signal] then return advanced(thread, resume(thread, yield(signal, value))) end
  return 0
end

--- Runs a task until it waits or ends.
---@param thread thread
---@return number? seconds # how long it waits; nil once it has ended
function threads.advance(thread)
  return advanced(thread, resume(thread))
end

---@param name string # the function that the script called
---@param signal table
---@param value any
---@return any
function threads.signal(name, signal, value)
  if not coroutine.isyieldable() then
    sys.fail {
      fr = name .. " ne peut pas servir dans une fonction appelée par table.sort, string.gsub ou tostring.",
      en = name .. " cannot be used in a function called by table.sort, string.gsub or tostring.",
    }
  end
  return yield(signal, value)
end

local function unwrapped(thread, ok, ...)
  if ok then return ... end
  if coroutine.status(thread) == "dead" then threads.failed(thread, (...)) end
  error((...), 0)
end

-- The `coroutine` table that scripts get.
threads.library = { create = create, yield = yield, status = coroutine.status, close = close }

function threads.library.resume(thread, ...)
  return relay(thread, resume(thread, ...))
end

function threads.library.wrap(fn)
  local thread = create(fn)
  return function(...)
    return unwrapped(thread, relay(thread, resume(thread, ...)))
  end
end

function threads.library.running()
  local thread = coroutine.running()
  return thread, threads.own[thread] ~= nil
end

function threads.library.isyieldable(thread)
  thread = thread or coroutine.running()
  return not threads.own[thread] and coroutine.isyieldable(thread)
end

return threads
