local disc = { x = 400, y = 300, radius = 40 }
local score = 0

-- Returns the distance between two points.
function distance(x1, y1, x2, y2)
  -- Your turn.
end

-- The engine calls it at each click.
function mouse_pressed(x, y)
  -- Your turn.
end

function draw()
  gfx.circle(disc.x, disc.y, disc.radius, "orange")
  gfx.text("Score: " .. score, 20, 20, "white", { size = 32 })
end
