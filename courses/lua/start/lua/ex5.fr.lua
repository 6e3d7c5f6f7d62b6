local scores = { 12, 5, 20, 8, 17, 3 }

-- Renvoie le plus grand nombre d'une liste qui n'est pas vide.
function maximum(nombres)
  -- À toi.
end

function draw()
  for i, score in ipairs(scores) do -- comme enumerate en Python
    local couleur = "steelblue"
    if score == maximum(scores) then couleur = "gold" end
    gfx.rect(100 * i + 10, 550 - 20 * score, 80, 20 * score, couleur)
  end
end
