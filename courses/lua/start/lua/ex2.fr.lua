-- Change ces deux nombres : le bonhomme se déplace.
local x = 400
local y = 400

function draw()
  gfx.clear("midnightblue")
  gfx.circle(x, y, 80, "white")
  -- À toi.
end
