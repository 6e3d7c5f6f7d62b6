-- Change these two numbers: the snowman moves.
local x = 400
local y = 400

function draw()
  gfx.clear("midnightblue")
  gfx.circle(x, y, 80, "white")
  gfx.circle(x, y - 120, 50, "white")
end
