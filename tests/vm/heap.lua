-- What a reload does to the heap leaves it sound, whenever the collector runs.

local FIRST_BIRTH, RANK_BITS, COUNT = math.mininteger, 20, 60
local META = {}

-- Each call gives its objects the same births.
local function world(speed)
  host.number_from(FIRST_BIRTH)
  local Class, root = {}, { list = {}, set = {}, settings = { speed = speed } }
  function root.speed()
    return root.settings.speed + speed
  end
  for index = 1, COUNT do
    root.list[index] = setmetatable({ index, position = { x = index / 2 }, name = ("long"):rep(index) }, Class)
    root.set[root.list[index]] = index
  end
  root.task = coroutine.wrap(function()
    local first = root.list[1]
    while true do
      coroutine.yield(first)
    end
  end)
  root.task()
  host.number_from(1 << 40)
  return root
end

-- Returns the pairs, and how many tables may differ.
local function pair(old, new)
  local walk = {
    order = { new },
    old_of = { [new] = old },
    new_of = { [old] = new },
    holder_of = heap.with_room(COUNT),
    key_of = {},
    is_variable = {},
    may_differ = {},
    variables = {},
    functions = {},
    steady = { [FIRST_BIRTH >> RANK_BITS] = true },
  }
  local index, differing = heap.pair_twins(walk, 1, META), 0
  while walk.order[index] do
    if heap.kind(walk.order[index]) == "table" then
      walk.may_differ[walk.order[index]], differing = true, differing + 1
    end
    collectgarbage "step"
    index = heap.pair_twins(walk, index + 1, META)
  end
  return walk, differing
end

for _, mode in ipairs { "incremental", "generational" } do
  collectgarbage(mode)
  local live, old, new = world(1), world(1), world(2)
  local walk, differing = pair(old, new)
  collectgarbage()
  -- The settings were edited, and the keys of the set are objects.
  assert(differing == 2 and walk.may_differ[new.settings] and walk.may_differ[new.set])
  assert(walk.old_of[new.list[COUNT].position] == old.list[COUNT].position)
  assert(walk.key_of[getmetatable(new.list[1])] == META)

  -- A walk that runs out of memory leaves no mark behind.
  local allowed = -1
  local reached, births
  repeat
    allowed = allowed + 1
    reached, births = host.within(allowed, heap.reach, live)
    collectgarbage "step"
  until reached
  assert(allowed > 0 and births > 2 * COUNT and reached[heap.serial(live.list[COUNT])] == live.list[COUNT])

  local successors, is_taken, others = heap.find_twins(walk, reached, { [heap.serial(live.list[2])] = 0 })
  assert(successors[new.list[1]] == live.list[1] and is_taken[live.list[1]] and not successors[new.list[2]])
  assert(#others == 4 and successors[new.speed] == live.speed and walk.functions[1] == old.speed)

  -- The game takes the new set, task and function, and these take the game's tables.
  live.new_set, live.task = new.set, new.task
  successors[live.speed], successors[new.speed] = new.speed, nil
  local renumbered, functions = heap.replace(live, successors, {}, reached)
  assert(renumbered[heap.serial(live.list[2])] and #functions > 0)
  for _ = 1, 3 do
    collectgarbage "step"
    assert(live.speed() == 1 + 2 and live.task() == live.list[1])
    assert(live.new_set[live.list[COUNT]] == COUNT and live.new_set[new.list[2]] == 2)
    collectgarbage()
  end

  assert(heap.fingerprint(old.speed) == heap.fingerprint(new.speed) and heap.same_code(old.speed, new.speed))
  assert(heap.outline(world)[1].whole == heap.fingerprint(old.speed))
end

print "heap"
