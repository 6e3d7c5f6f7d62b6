-- A fountain that never stops, and fireworks where you click.

local particles = require "engine.particles"

local water = particles.new {
  color = "white",
  to_color = "dodgerblue",
  angle = math.rad(-90),
  spread = 0.5,
  speed = 560,
  gravity = 500,
  life = 2.2,
  radius = 6,
}
local sparks = particles.new { speed = 260, gravity = 90, life = 1.4 }

function mouse_pressed(x, y)
  sparks:burst(x, y, 120, gfx.mix("gold", "hotpink", math.random()))
  audio.play "boom"
end

function update(dt)
  water:burst(400, 590, 5)
  water:update(dt)
  sparks:update(dt)
end

function draw()
  gfx.clear "#0b0e1c"
  water:draw()
  sparks:draw()
  gfx.text({ fr = "Clique !", en = "Click!" }, 20, 20)
end
