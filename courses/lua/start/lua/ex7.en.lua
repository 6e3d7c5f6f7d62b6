local x = 400
local vx = 300 -- in pixels a second

function update(dt)
  -- Your turn.
end

function draw()
  gfx.circle(x, 300, 30, "tomato")
end

-- The engine calls it after each change to this file: the ball starts again from the middle.
function reloaded()
  x = 400
end
