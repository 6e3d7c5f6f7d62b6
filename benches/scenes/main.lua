-- The same scene in LÖVE: love benches/scenes NAME FRAMES [LAST_STEP_THAT_MOVES]

local things = require "things"

local scene, frames, last = things.scenes[arg[2]], tonumber(arg[3]), tonumber(arg[4]) or math.huge
local all, colors, steps = things.make(scene), {}, 0
local sprite, before, times = nil, nil, {}
local sand = scene.sand and require "sand"
local pixels, grains, darkness

local function load_sand()
  pixels = love.image.newImageData(sand.WIDTH, sand.HEIGHT)
  grains = love.graphics.newImage(pixels)
  grains:setFilter("nearest", "nearest")
  colors[0] = { 0, 0, 0 }
end

local function color_of_grain(x, y)
  local color = colors[sand.cells[y * sand.WIDTH + x + 1]]
  return color[1], color[2], color[3], 1
end

local function draw_sand()
  pixels:mapPixel(color_of_grain)
  grains:replacePixels(pixels)
  love.graphics.draw(grains, 0, 0, 0, 2)
end

local function load_lights()
  local glow = love.image.newImageData(200, 200)
  glow:mapPixel(function(x, y)
    return 1, 1, 1, math.max(0, 1 - math.sqrt((x - 99.5) ^ 2 + (y - 99.5) ^ 2) / 100)
  end)
  sprite, darkness = love.graphics.newImage(glow), love.graphics.newCanvas()
end

local function draw_lights()
  local graphics = love.graphics
  graphics.clear(0.753, 0.753, 0.753)
  graphics.setCanvas(darkness)
  graphics.clear(0.125, 0.125, 0.125, 1)
  graphics.setBlendMode "add"
  for _, light in ipairs(all) do
    graphics.setColor(colors[light.color])
    graphics.draw(sprite, light.x - 100, light.y - 100)
  end
  graphics.setCanvas()
  graphics.setColor(1, 1, 1)
  graphics.setBlendMode("multiply", "premultiplied")
  graphics.draw(darkness)
end

function love.load()
  for index, color in ipairs(things.colors) do
    colors[index] = { color[1] / 255, color[2] / 255, color[3] / 255 }
  end
  if scene.picture then sprite = love.graphics.newImage(love.filesystem.newFileData(io.read "*a", "picture.png")) end
  if scene.sprite then sprite = love.graphics.newImage "sprite.png" end
  if sand then load_sand() end
  if scene.light then load_lights() end
  if scene.text then love.graphics.setFont(love.graphics.newFont(16)) end
end

function love.update()
  local now = love.timer.getTime()
  times[#times + 1], before = before and 1000 * (now - before), now
  if #times >= frames then
    table.sort(times)
    print(("p99 %.2f ms"):format(times[math.floor((#times - 1) * 0.99) + 1]))
    print(("median %.2f ms"):format(times[math.floor(#times / 2) + 1]))
    io.stdout:flush()
    frames = math.huge
    love.event.quit()
  end
  if steps >= last then return end
  steps = steps + 1
  things.move(all, scene)
  if sand then sand.move(steps) end
end

function love.draw()
  if scene.light then return draw_lights() end
  if sand then return draw_sand() end
  local graphics = love.graphics
  if scene.picture then
    graphics.draw(sprite)
    -- As vsync would, on a real screen.
    love.timer.sleep(1 / 60 - love.timer.getTime() % (1 / 60))
  end
  for index = 1, #all do
    local thing = all[index]
    local kind, x, y = thing.kind, thing.x, thing.y
    if kind == "sprite" then
      graphics.setColor(1, 1, 1)
      graphics.draw(sprite, x, y)
    else
      graphics.setColor(colors[thing.color])
      if kind == "circle" then
        graphics.circle("fill", x, y, scene.radius)
      elseif kind == "rect" then
        graphics.rectangle("fill", x, y, 12, 8)
      elseif kind == "line" then
        graphics.line(x, y, x + 10 * thing.vx, y + 10 * thing.vy)
      else
        graphics.print("Score " .. steps + index, x, y)
      end
    end
  end
end
