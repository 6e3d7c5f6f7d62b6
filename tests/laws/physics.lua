-- Bodies that are made while the files load and in play, joined, pushed, copied, saved and removed.
local physics = require "engine.physics"
local world, sum = physics.world { gravity = 900 }, 0

world:add({ x = 0, y = 100, width = 150, height = 20 }, { fixed = true })
world:add({ 150, 100, 300, 100, 300, 40, 320, 40, 320, 120, 150, 120 }, { fixed = true })
-- MORE physics.world():add { x = math.random(9), y = 0, radius = 5 }
local gate = world:add({ x = 100, y = 60, width = 40, height = 40 }, { fixed = true, sensor = true })
local ball = world:add({ x = 60, y = NUMBER, radius = 9 }, { bounce = 0.6, mass = SETTING })
world:rope(ball, { x = 120, y = 0 })
world:pin(world:add { x = 200, y = 70, width = 50, height = 6 }, { x = 225, y = 73 }, { motor = NUMBER / 5 })
for row = 1, 4 do
  world:add { x = 130 + math.random(3), y = 100 - 12 * row, width = 12, height = 12 }
end

function gate.on_touch(_, other, hit)
  sum = (sum + hit.speed + other.y) % 1000
end

return {
  retune = function(value)
    ball.mass = value
  end,
  key = function()
    world:add({ 0, 0, 14, 2, 5, 12 }, { vx = math.random(2000), spin = 3 })
  end,
  click = function(x)
    local copy = x % 2 < 1 and require("engine.data").copy(world) or physics.load(world:save())
    copy:step(0.05)
    sum = sum + copy.bodies[4].x
  end,
  update = function()
    if math.random(20) == 1 then ball:push(100 * RULE, -50) end
    world:step()
    local last = world.bodies[#world.bodies]
    if last.y > 400 then world:remove(last) end
    local hit = world:ray({ x = 0, y = 90 }, { x = 1, y = 0 })
    sum = (sum + #world:contacts(ball) + (hit and hit.distance or 0)) % 1000
  end,
  draw = function(y)
    gfx.text(("%a"):format(sum + ball.x + ball.spin), 400, y)
    gfx.transform({ y = y }, function()
      world:draw()
    end)
  end,
}
