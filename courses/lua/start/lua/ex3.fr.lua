local n = 12 -- le nombre de perles

function draw()
  gfx.line(0, 300, 800, 300, "gray")
  -- À toi.
end
