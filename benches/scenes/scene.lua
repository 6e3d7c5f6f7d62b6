-- A scene in this engine: engine play benches/scenes/scene.lua --bench 300 -- NAME [LAST_STEP_THAT_MOVES]

local things = require "things"

local scene, last = things.scenes[arg[1]], tonumber(arg[2]) or math.huge
local all, colors, steps = things.make(scene), {}, 0
for index, color in ipairs(things.colors) do
  colors[index] = gfx.rgb(color[1], color[2], color[3])
end

local sand = scene.sand and require "sand"
local canvas = sand and gfx.canvas(sand.WIDTH, sand.HEIGHT)

function update()
  if steps >= last then return end
  steps = steps + 1
  things.move(all, scene)
  if sand then sand.move(steps) end
end

local function draw_lights()
  gfx.clear "#c0c0c0"
  gfx.layer({ blend = "multiply" }, function()
    gfx.clear "#202020"
    for _, light in ipairs(all) do
      gfx.layer({ blend = "add" }, function()
        gfx.circle(light.x, light.y, 100, colors[light.color], { gradient = "transparent" })
      end)
    end
  end)
end

function draw()
  if scene.light then return draw_lights() end
  if sand then
    canvas:fill(sand.cells, colors)
    gfx.image(canvas, 0, 0, { scale = 2, pixel_art = true })
  end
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
