-- The order of `pairs` depends on what the program did, and on nothing else.

local function generator(seed)
  return function(most)
    seed = (seed * 1103515245 + 12345) % (1 << 31)
    return (seed >> 8) % most + 1
  end
end

-- Adds and removes keys of every kind, and returns the order met after each round.
local function orders(seed, after_round)
  host.number_from(1 << 40)
  local roll, set, objects, met = generator(seed), {}, {}, {}
  local makers = {
    function(number)
      return "key " .. number
    end,
    function(number)
      return ("long key "):rep(10) .. number
    end,
    function(number)
      objects[number] = objects[number] or { {}, function() end, coroutine.create(print), ("a"):gmatch "a" }
      return objects[number][number % 4 + 1]
    end,
    function(number)
      return ({ print, next, math.floor, number / 7, number * 1000 })[number % 5 + 1]
    end,
  }
  for round = 1, 200 do
    for _ = 1, 3 do
      set[makers[roll(#makers)](roll(12))] = roll(2) == 1 and round or nil
    end
    set[{}] = roll(8) == 1 and -round or nil
    after_round(round)
    for _, value in pairs(set) do
      table.insert(met, value)
    end
  end
  return table.concat(met, " ")
end

local function never() end
local function always()
  collectgarbage()
end
local function in_steps()
  collectgarbage("step", 0)
end

for seed = 1, 6 do
  collectgarbage "stop"
  local expected = orders(seed, never)
  collectgarbage "restart"
  for _, mode in ipairs { "incremental", "generational" } do
    collectgarbage(mode)
    assert(orders(seed, always) == expected and orders(seed, in_steps) == expected, seed)
  end
end

-- A key that is removed and put back during a traversal is met once.
local keys, count = {}, 0
for number = 1, 64 do
  keys["k" .. number] = number
end
for key, value in pairs(keys) do
  keys[key] = nil
  collectgarbage()
  keys[key] = value
  count = count + 1
  assert(count <= 64)
end
assert(count == 64)

-- Many of these texts have the same 32-bit hash, and a removed one must not be taken for another.
local texts, left = {}, 0
for a = 32, 126 do
  for b = 32, 126 do
    for c = 97, 104 do
      texts[string.char(a, b, c)] = a + b
    end
  end
end
for key, value in pairs(texts) do
  if value % 2 == 0 then
    texts[key] = nil
  else
    left = left + 1
  end
end
collectgarbage()
for _ in pairs(texts) do
  left = left - 1
  assert(left >= 0)
end
assert(left == 0)

host.number_from(255)
local object = {}
assert(tostring(object) == "table: 0x00000100" and ("%p|%12p|%p"):format(object, object, 1) == "0x00000100|  0x00000100|(null)")

local point = { x = 1, gone = 2, [1] = 3 }
point.gone = nil
assert(host.raw_field(point, "x") == 1 and host.raw_field(point, "gone") == nil and host.raw_field({}, "x") == nil)
print "order"
