-- The interpreter's shortcuts give what the long way gives.

local function entries(object)
  local found = {}
  for key, value in next, object do
    found[#found + 1] = key .. "=" .. tostring(value)
  end
  return table.concat(found, " ")
end

-- An assignment takes the shortcuts, and `rawset` does not. Both must leave the same order.
math.randomseed(1)
for _ = 1, 200 do
  local assigned, raw = {}, {}
  for step = 1, 60 do
    local key = math.random(3) == 1 and math.random(6) or "field" .. math.random(12)
    local value = math.random(3) > 1 and step or nil
    local target = type(key) == "number" and "object[key]" or "object." .. key
    assert(load("local object, key, value = ... " .. target .. " = value"))(assigned, key, value)
    rawset(raw, key, value)
    if step % 20 == 0 then collectgarbage() end
    assert(entries(assigned) == entries(raw), entries(assigned))
  end
end

-- A metatable that is given a metamethod late is heard, though Lua had noted that it lacked one.
local late = { unused = false, spare = false, other = false }
local heir = setmetatable({}, late)
assert(heir.x == nil and #heir == 0)
late.__index = { x = 1 }
late.__len = function()
  return 7
end
assert(heir.x == 1 and heir.y == nil and #heir == 7)

-- Inheritance goes through several tables, and through a function.
local root = setmetatable({}, {
  __index = function(_, name)
    return name
  end,
})
local leaf = setmetatable({}, { __index = setmetatable({ near = false }, { __index = root }) })
assert(leaf.near == false and leaf.far == "far")

-- An empty slot is not filled behind the back of `__newindex`.
local written = {}
local guarded = setmetatable({ 1, 2, x = 1 }, { __newindex = written })
local second = 2
guarded[second], guarded.x = nil, nil
guarded[second], guarded.x = "b", "c"
assert(rawget(guarded, 2) == nil and rawget(guarded, "x") == nil and entries(written):len() == #"2=b x=c")

-- A young value in an old table survives a collection.
collectgarbage "generational"
local old = { false, spare = false, other = false, third = false }
old[1] = nil
collectgarbage()
local first = 1
old[first], old.young = { "list" }, { "field" }
collectgarbage "step"
collectgarbage "step"
assert(old[1][1] == "list" and old.young[1] == "field")
collectgarbage "incremental"

-- `ipairs` stops at a hole, sees what the loop changes, and asks `__index` for what the list lacks.
local function walked(list, visit)
  local found = {}
  for index, value in ipairs(list) do
    found[index] = tostring(value)
    if visit then visit(index) end
  end
  return table.concat(found, " ")
end
local growing = { "a" }
assert(walked { 1, false, nil, 4 } == "1 false")
assert(walked(setmetatable({ 1, nil, 3 }, { __index = { [2] = "inherited" } })) == "1 inherited 3")
assert(walked(growing, function(index)
  if index < 3 then growing[index + 1] = index end
end) == "a 1 2")

-- A yield comes back to the same place, with or without C between it and its resume.
local function yielding(value)
  local one, two = coroutine.yield(value, nil)
  return one + two
end
local routes = {
  yielding,
  function(value)
    return select(2, pcall(yielding, value))
  end,
  function(value)
    return setmetatable({}, { __add = function() return yielding(value) end }) + 1
  end,
  function(value)
    -- After this error, the rest runs from Lua's recovery and no longer from the resume.
    pcall(error)
    return (yielding(value))
  end,
}
for _, route in ipairs(routes) do
  local thread = coroutine.wrap(function()
    for value = 1, 3 do
      assert(route(value) == 10 * value + 1)
    end
    return "over"
  end)
  assert(select("#", thread()) == 2)
  assert(thread(10, 1) == 2 and thread(20, 1) == 3 and thread(30, 1) == "over")
end
assert(select(2, pcall(yielding)):find "outside a coroutine")
assert(select(2, coroutine.resume(coroutine.create(table.sort), { 1, 2 }, yielding)):find "across a C%-call")

-- Wherever the polls fall, and the interpreter's restarts with them, a program gives the same result for the same work.
local function mixed_loops()
  local sum = 0
  local function add(...)
    sum = sum * 3 % 1009 + select("#", ...)
  end
  local count_to_five = coroutine.wrap(function()
    for number = 1.0, 5.0 do
      coroutine.yield(number)
    end
  end)
  for number in count_to_five do
    for _, item in ipairs { 1, 2, 3 } do
      add(table.unpack({}, item, number))
    end
    repeat
      add(sum)
    until sum % 4 == 0
    while sum > 100 do
      sum = sum // 2
    end
  end
  return sum
end
local result, work = host.polled_every(1 << 40, mixed_loops)
assert(work > 50)
for fuel = 0, 9 do
  local polled_result, polled_work = host.polled_every(fuel, mixed_loops)
  assert(polled_result == result and polled_work == work, fuel)
end

-- An integer is written as `%d` writes it.
for bits = 0, 63 do
  for _, number in ipairs { (1 << bits) - 1, 1 << bits, -(1 << bits), math.tointeger(10 ^ math.min(bits, 18)) } do
    assert(number .. "" == ("%d"):format(number) and tostring(number) == ("%d"):format(number))
  end
end

assert("a\0b" < "a\0c" and "Z" < "a" and "z" < "é" and "a" < "a\0")

-- Strings and integers are joined as `string.format` would, on either side of the length of a short string.
local PARTS = { "", "a", "\0", ("x"):rep(19), ("y"):rep(40), ("z"):rep(41), 0, -7, math.mininteger, math.maxinteger, 1.5 }
for _, left in ipairs(PARTS) do
  for _, middle in ipairs(PARTS) do
    assert(left .. middle == ("%s%s"):format(left, middle))
    for _, right in ipairs(PARTS) do
      assert(left .. middle .. right == ("%s%s%s"):format(left, middle, right))
    end
  end
end

-- A C closure gives as many results as are wanted, none included.
local next_pair = ("a1b2c3"):gmatch "(%a)(%d)"
next_pair()
local letter, digit, nothing = next_pair()
assert(letter == "b" and digit == "2" and nothing == nil)
assert(select("#", next_pair()) == 2 and select("#", next_pair()) == 0)
print "shortcuts"
