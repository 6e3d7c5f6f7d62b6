-- A scene in this engine: engine play benches/scenes/scene.lua --bench 300 -- NAME [LAST_STEP_THAT_MOVES]

local things = require "things"

local scene, last = things.scenes[arg[1]], tonumber(arg[2]) or math.huge
local all, colors, steps = things.make(scene), {}, 0
for index, color in ipairs(things.colors) do
  colors[index] = gfx.rgb(color[1], color[2], color[3])
end

function update()
  if steps >= last then return end
  steps = steps + 1
  things.move(all, scene)
end

function draw()
  for index = 1, #all do
    local thing = all[index]
    local kind, x, y, color = thing.kind, thing.x, thing.y, colors[thing.color]
    if kind == "circle" then
      gfx.circle(x, y, scene.radius, color)
    elseif kind == "sprite" then
      gfx.image("sprite.png", x, y)
    elseif kind == "rect" then
      gfx.rect(x, y, 12, 8, color)
    elseif kind == "line" then
      gfx.line(x, y, x + 10 * thing.vx, y + 10 * thing.vy, color)
    else
      gfx.text("Score " .. steps + index, x, y, color, { size = 16 })
    end
  end
end
