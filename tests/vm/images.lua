-- A program that is restored from an image goes on exactly as it did.

-- Its state is in all the places that Lua has. It sees the libraries through `_ENV`, which is copied with it.
local function program()
  local seed, trace, crowd, tasks, peeks = 7, 0, {}, {}, {}
  local function roll(most)
    seed = (seed * 1103515245 + 12345) % (1 << 31)
    return (seed >> 8) % most + 1
  end
  local function note(value)
    for _, byte in ipairs { tostring(value):byte(1, -1) } do
      trace = (trace * 31 + byte) % 1000003
    end
  end
  local Walker = {}
  Walker.__index = Walker
  function Walker:walk()
    self.trail[roll(9)] = roll(3) > 1 or nil
    self.marks[("mark "):rep(roll(12))] = roll(2) == 1 or nil
    note(#self.trail)
    note(next(self.marks))
  end

  local function task(id, ...)
    local count = id
    peeks[id] = function()
      count = count + 1
      return count
    end
    local _ <close> = setmetatable({}, {
      __close = function()
        note(coroutine.yield "closing")
      end,
    })
    for word in ("one two three"):gmatch "%a+" do
      local ok, problem = xpcall(function(...)
        for key in pairs { [{}] = 1, [{}] = 2, [word] = 3 } do
          note(key)
          coroutine.yield(count, ...)
          if roll(6) == 1 then error { count } end
        end
      end, type, ...)
      note(ok or problem)
    end
    if roll(2) == 1 then error "dead, with its stack" end
  end

  return function()
    for id = 1, 5 do
      if not tasks[id] or coroutine.status(tasks[id]) == "dead" then
        note(tasks[id] and debug.traceback(tasks[id]))
        tasks[id] = coroutine.create(task)
      end
      note(select(2, coroutine.resume(tasks[id], id, "extra")))
      note(peeks[id]())
    end
    -- Its variable stays open, in a coroutine that only the closure leads to.
    if roll(10) == 1 then tasks[roll(5)] = nil end
    crowd[setmetatable({ trail = {}, marks = {} }, Walker)] = true
    for walker in pairs(crowd) do
      walker:walk()
      if roll(12) == 1 then crowd[walker] = nil end
    end
    return trace
  end
end

local STEPS, EVERY = 120, 10

for _, mode in ipairs { "incremental", "generational" } do
  collectgarbage(mode)
  local root, traces, images = { step = program() }, {}, {}
  for step = 1, STEPS do
    if step % EVERY == 1 then images[step] = host.save(root) end
    traces[step] = root.step()
  end
  for first, image in pairs(images) do
    root = host.restore(image)
    for step = first, math.min(STEPS, first + 2 * EVERY) do
      assert(root.step() == traces[step], step)
      if step % 7 == 0 then collectgarbage() end
      if step % 5 == 0 then root = host.restore(host.save(root)) end
    end
  end

  -- Memory may run out at any allocation. Nothing is left broken, and nothing leaks.
  local allowed = 0
  repeat
    root = host.restore(images[31], allowed)
    allowed = allowed + 1
    collectgarbage "step"
  until root
  assert(allowed > 200 and root.step() == traces[31])
end

-- The host's own objects are shared and kept alive, even when there is no memory left to note that.
local files = {}
for index = 1, 40 do
  files[index] = io.tmpfile()
end
assert(host.save(files, 0) == nil)
local image, first = host.save(files), tostring(files[1])
for index = 1, #files do
  files[index] = nil
end
collectgarbage()
assert(tostring(host.restore(image)[1]) == first)

local shared = 0
local function getter()
  return shared
end
local id = host.variable_id(getter, 1)
assert(host.variable_id(host.restore(host.save { getter })[1], 1) == id)
print "images"
