-- Renvoie un texte comme "Ada (3 points)".
function message(nom, score)
  -- À toi.
  return "?"
end

function draw()
  gfx.text(message("Ada", 3), 100, 200, "white", { size = 48 })
  gfx.text(message("Alan", 1), 100, 300, "white", { size = 48 })
end
