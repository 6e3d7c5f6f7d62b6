-- Loads the game again in a scratch world and, if all goes well, merges it into the live one.

local follow = require "kernel.follow"
local loader = require "kernel.loader"
local merge = require "kernel.merge"
local pairing = require "kernel.pairing"
local sandbox = require "kernel.sandbox"
local snapshot = require "kernel.snapshot"
local threads = require "kernel.threads"

local reload = {}

local MOST_WAITS = 100000

for _, group in ipairs { sys, loader.shared, sandbox.globals() } do
  for _, value in pairs(group) do
    for _, fn in pairs(type(value) == "table" and value or { value }) do
      if type(fn) == "function" then snapshot.fixed[fn] = true end
    end
  end
end

-- The tables that loading a module adds to.
local function registries(roots)
  return { roots.globals, roots.package.loaded, roots.engine_modules, roots.locals, roots.sources }
end

-- A module first required during play gets its first values recorded as if it had been there from
-- the start.
function loader.late_load(run, name)
  local world, before = loader.world, {}
  local first = assert(world.first)
  for _, registry in ipairs(registries(world.roots)) do
    before[registry] = sandbox.copy(registry)
  end
  local value = run()
  local module = { name = name, added = {} }
  first.tables[sys] = {}
  for _, registry in ipairs(registries(world.roots)) do
    for key, entry in next, registry do
      if not rawequal(before[registry][key], entry) then
        first.tables[registry][key] = entry
        snapshot.extend(first, entry)
        table.insert(module.added, { registry = registry, key = key })
      end
    end
  end
  first.tables[sys] = nil
  snapshot.name_locals(first, world.roots.locals)
  table.insert(world.late, module)
  return value
end

-- Returns the modules that cannot be loaded outside play, and that nobody edited.
local function load_late_modules(live, changed)
  local stuck = {}
  for _, module in ipairs(live.late) do
    local edited = false
    for _, entry in ipairs(module.added) do
      edited = edited or entry.registry == live.roots.locals and changed[entry.key]
    end
    if edited then
      loader.import(module.name)
    elseif not pcall(loader.import, module.name) then
      table.insert(stuck, module)
    end
  end
  return stuck
end

-- Runs `fn` as the main task would, but never waits. Returns false if it needs more than that.
local function rehearse(fn, answers)
  local thread, asked = threads.create(fn), 0
  local ok, signal = coroutine.resume(thread)
  for _ = 1, MOST_WAITS do
    if not ok then
      signal = sys.message(signal)
      threads.failed(thread, signal)
      error(signal, 0)
    end
    if coroutine.status(thread) == "dead" then return true end
    if signal == threads.ASK then asked = asked + 1 end
    if signal == threads.QUIT or asked > #answers then break end
    ok, signal = coroutine.resume(thread, answers[asked])
  end
  return false
end

--- The text of `init`, or nil.
---@param world World
---@return string?
function reload.init_text(world)
  local init = rawget(world.roots.globals, "init")
  return type(init) == "function" and pairing.text(init, world.roots.sources) or nil
end

--- Raises the error of a file that fails, and then changes nothing.
---@param paths string[] # the files that changed
---@param answers string[] # what the main file's questions were answered
---@param held table # what holds the game's functions, beside the world
---@return boolean merged # false when the game must start over
function reload.run(paths, answers, held)
  local live, changed, methods = loader.world, {}, getmetatable("").__index
  for _, path in ipairs(paths) do
    changed[path] = true
  end
  local scratch, stuck, update_tables
  do
    sys.enter_random(launch.seed, false)
    local _ <close> = setmetatable({}, {
      __close = function()
        sys.leave_random()
        loader.world, getmetatable("").__index = live, methods
      end,
    })
    local finished = rehearse(function()
      scratch = loader.new_world()
      loader.run_main()
      sys.configure_undeclared()
      stuck = load_late_modules(live, changed)
      update_tables = follow.prepare(changed)
    end, answers)
    if not finished then return false end
  end

  for _, module in ipairs(stuck) do
    for _, entry in ipairs(module.added) do
      live.first.tables[entry.registry][entry.key] = nil
    end
  end
  merge.worlds(live, scratch, held)
  update_tables()
  return true
end

return reload
