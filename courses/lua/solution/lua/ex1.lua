-- Two dashes start a comment, like # in Python.

-- The engine calls draw for each frame.
function draw()
  gfx.clear("skyblue")
  gfx.rect(0, 450, 800, 150, "forestgreen") -- x, y, width, height, colour
  gfx.circle(650, 120, 60, "gold")
end
