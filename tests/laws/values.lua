-- Values that are replaced and never changed, closures from a factory, and what the first load saw of the world.
local body = { velocity = geom.vector(SETTING, 0) }
local born, pointer, width = timer.now(), input.mouse(), gfx.size()
local runs = (store.load "NAME" or 0) + 1
store.save("NAME", runs)
local saved = store.load "NAME" + math.random(9)
print("loaded", runs)

local function counter(count)
  return function()
    count = count + RULE
    return count
  end
end
-- MORE local spare = counter(math.random(9)) spare()
local counters = { left = counter(0), right = counter(100) }
local ring = { counters = counters }
ring.next = { next = ring }

local order = {}
for key in pairs { [{}] = 1, [{}] = 2, [counter(0)] = 3, [coroutine.wrap(print)] = 4, [{}] = 5 } do
  table.insert(order, type(key))
end

return {
  retune = function(value)
    body.velocity.x = value
  end,
  key = function()
    store.save("NAME", math.random(99))
    counters.left, counters.right = counters.right, counters.left
    table.insert(order, table.remove(order, 1))
  end,
  update = function()
    body.velocity = body.velocity + geom.vector(0, 1)
    born, pointer, width, saved = born + 1, pointer + 1, width + 1, saved + 1
  end,
  draw = function(y)
    local count = ring.next.next.counters.left()
    gfx.text(table.concat({ body.velocity.x, body.velocity.y, born, pointer, width, saved, count }, " "), 0, y)
    gfx.text(table.concat(order), 0, y + 20)
  end,
}
