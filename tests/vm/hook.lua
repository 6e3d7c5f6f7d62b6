-- Whatever a script does, the stepper's hook reads nothing that has been freed, and changes no result.

local function echo(...)
  local kept = { ("x"):rep(50) .. select("#", ...) }
  collectgarbage()
  return kept, ...
end

local function through_c(text)
  local long = text:rep(60)
  return string.gsub(long, "a", function(letter)
    local _ = long .. letter
    collectgarbage "step"
  end, 2)
end

local function closing(log)
  local first, second = { "first" }, { "second" }
  local _ <close> = setmetatable({}, {
    __close = function()
      table.insert(log, second[1])
      collectgarbage()
    end,
  })
  return first
end

local function deep(n)
  return n == 0 and 0 or 1 + deep(n - 1)
end

local function program()
  local log = {}
  local proxy = setmetatable({}, { __newindex = setmetatable({}, { __newindex = log }) })
  proxy[1.0] = echo(1, nil, {}, 4, 5, 6, 7, 8, 9, 10)[1]
  rawset(log, 2, select(2, through_c "ab"))
  table.insert(log, closing(log)[1])
  table.insert(log, deep(60))
  local generator = coroutine.wrap(function(...)
    local _ <close> = setmetatable({}, { __close = echo })
    table.insert(log, coroutine.yield(...))
    error "stop"
  end)
  table.insert(log, generator "given")
  table.insert(log, tostring(pcall(generator, "resumed")))
  local abandoned = coroutine.create(function()
    local _ <close> = setmetatable({}, { __close = echo })
    coroutine.yield()
  end)
  coroutine.resume(abandoned)
  coroutine.close(abandoned)
  for _, key in ipairs { 0 / 0, false } do
    table.insert(log, tostring(pcall(rawset, {}, key or nil, 1)))
  end
  table.sort(log, function(a, b)
    return tostring(a) < tostring(b)
  end)
  return table.concat(log, " ")
end

local expected = coroutine.wrap(program)()
collectgarbage("incremental", 100, 400, 1)
host.follow(true)
assert(coroutine.wrap(program)() == expected)

-- A coroutine that was followed, and waits, is no longer once the hook is off.
local waiting = coroutine.wrap(function()
  coroutine.yield()
  return program()
end)
waiting()
local lines = host.follow(false)
assert(lines > 100 and waiting() == expected and host.follow(false) == lines)

print "hook"
