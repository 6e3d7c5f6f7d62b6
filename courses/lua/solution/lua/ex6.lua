-- Returns a text such as "Ada (3 points)".
function message(name, score)
  if score == 1 then return name .. " (1 point)" end
  return name .. " (" .. score .. " points)"
end

function draw()
  gfx.text(message("Ada", 3) or "?", 100, 200, "white", { size = 48 })
  gfx.text(message("Alan", 1) or "?", 100, 300, "white", { size = 48 })
end
