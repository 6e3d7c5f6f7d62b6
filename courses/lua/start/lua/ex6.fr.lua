-- Renvoie un texte comme "Ada (3 points)".
function message(nom, score)
  -- À toi.
end

function draw()
  gfx.text(message("Ada", 3) or "?", 100, 200, "white", { size = 48 })
  gfx.text(message("Alan", 1) or "?", 100, 300, "white", { size = 48 })
end
