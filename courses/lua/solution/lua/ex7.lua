local x = 400
local vx = 300 -- in pixels a second

function update(dt)
  x = x + vx * dt
  if x > 770 or x < 30 then vx = -vx end
end

function draw()
  gfx.circle(x, 300, 30, "tomato")
end
