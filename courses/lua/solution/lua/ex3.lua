local n = 12 -- the number of beads

function draw()
  gfx.line(0, 300, 800, 300, "gray")
  for i = 1, n do
    gfx.circle(50 * i, 300, 20, "orange")
  end
end
