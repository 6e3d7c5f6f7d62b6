-- Maps from Tiled and from YAML, changed while the files load and in play, searched, copied and drawn.
local tilemap = require "engine.tilemap"

local cave, maze = tilemap.load "assets/maps/cave.tmx", tilemap.load "assets/maps/maze.yaml"
local ball, steps = { x = 60, y = 60, radius = 4, vx = 0, vy = 0 }, 0

cave:set(16 * NUMBER, 100, "walker", "traps")
maze:set(40 * NUMBER, 60)

return {
  key = function()
    cave = math.random(2) == 1 and require("engine.data").copy(cave) or tilemap.load "assets/maps/cave.tmx"
    local things = cave:objects()
    cave:remove(things[math.random(#things)])
    cave:layer("far").opacity = math.random()
  end,
  update = function()
    ball.vx, ball.vy = math.random(-90, 120) * RULE, ball.vy + 9
    if cave:move(ball, 1 / 60).bottom then ball.vy = -200 end
    if math.random(6) == 1 then
      cave:set(math.random(640), math.random(224), math.random(2) == 1 and "grass" or nil, "ground")
      maze:set(math.random(800), math.random(520), math.random(3) == 1 and "#" or nil)
      steps = #(maze:path({ x = 60, y = 60 }, { x = 740, y = 460 }) or {}) + #cave:walls()
    end
  end,
  draw = function(y)
    gfx.text(steps .. " " .. ball.x .. " " .. #cave:touching(ball), 0, y)
    gfx.clip(200, y, 90, 60, function()
      gfx.camera(ball, function()
        cave:draw()
      end)
    end)
  end,
}
