local n = 12 -- the number of beads

function draw()
  gfx.line(0, 300, 800, 300, "gray")
  -- Your turn.
end
