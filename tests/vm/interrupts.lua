-- A script can be interrupted whatever it is doing, and at any point without harm.

local HUGE_LIST = "setmetatable({}, { __len = function() return math.maxinteger - 1 end, __index = rawequal })"

for _, source in ipairs {
  "while true do end",
  "repeat until false",
  "local n = 0 repeat n = n + 1 until n < 0",
  "::again:: goto again",
  "for _ = 1, math.huge do end",
  "for _ = 0.5, math.huge do end",
  "for _ in os.clock do end",
  "local function again(...) return again(...) end again(1, 2)",
  "local t = setmetatable({}, { __index = function(t, n) return n == 0 or t[n - 1] and t[n - 1] end }) return t[90]",
  "return ('a'):rep(60):find(('a*'):rep(30) .. 'b')",
  "return ('a'):rep(60):gsub(('a-'):rep(30) .. 'b', '')",
  "return ('a'):rep(60):gmatch(('a?'):rep(60) .. 'b')()",
  "return ('('):rep(1e6):find '%b()'",
  "return ('a'):rep(1e6):find(('a'):rep(1e5) .. 'b', 1, true)",
  "table.move({}, 1, math.maxinteger - 1, 2)",
  "table.insert(" .. HUGE_LIST .. ", 1, 0)",
  "table.remove(" .. HUGE_LIST .. ", 1)",
  "table.concat(setmetatable({}, { __index = type }), '', 1, math.maxinteger)",
} do
  local run = assert(load(source))
  host.interrupt_after(100000)
  local ok, problem = pcall(run)
  assert(not ok and tostring(problem):find "time limit", source)
end
assert((""):rep(math.maxinteger) == "")

-- Every variable that was opened is closed, with its own value, wherever the error falls.
local opened, closed
local function guard()
  local number = opened + 1
  local value = setmetatable({ number }, {
    __close = function(self)
      assert(self[1] == number)
      closed = closed + 1
    end,
  })
  opened = number
  return value
end

local function busy(...)
  local _ <close> = guard()
  local sum = 0
  for _, word in ipairs { ... } do
    local _ <close> = guard()
    sum = sum + #word:gsub("%a", string.upper) + coroutine.yield(table.unpack { 1, 2, 3 })
  end
  while sum > 0 do
    sum = sum - select("#", ...)
  end
  return "done"
end

local function finish(thread)
  local ok, result = coroutine.resume(thread, "one", "two")
  while ok and coroutine.status(thread) ~= "dead" do
    ok, result = coroutine.resume(thread, 5)
  end
  return result
end

local work = 0
repeat
  opened, closed = 0, 0
  local thread = coroutine.create(busy)
  host.interrupt_after(work)
  local _, result = pcall(finish, thread)
  host.interrupt_after(nil)
  collectgarbage()
  coroutine.close(thread)
  -- The error may fall on the call of a handler itself.
  assert(result == "done" and closed == 3 or result:find "time limit" and opened - closed <= 1, work)
  work = work + 1
until result == "done"
assert(work > 30)
print "interrupts"
