-- The pyramid in this engine: engine run benches/stack/stack.lua -- STEPS

local world = require("engine.physics").world()
world:add({ x = -1000, y = 1000, width = 3000, height = 40 }, { fixed = true })
for _, box in ipairs(require "boxes") do
  world:add { x = box.x - 10, y = box.y - 10, width = 20, height = 20 }
end
for step = 1, tonumber(arg[1]) do
  -- A change of gravity wakes every body.
  world.gravity = 900 + step % 2 / 100
  world:step()
end
print(world.bodies[#world.bodies].y)
