local lac = variant {
  title = "Lac",
  about = "Un lac occupe le milieu du plateau.",
  reasons = { lac = "Plouf !" },
}

-- Le disque du lac.
local function forme(match)
  return { x = match.board.width / 2, y = match.board.height / 2, radius = 100 }
end

-- Dessine sous les boules.
function lac:draw_background(match)
  local eau = forme(match)
  -- À toi.
end

-- Renvoie une raison pour refuser la boule, ou rien pour l'accepter.
function lac:refuse(match, boule)
  -- À toi.
end

return lac
