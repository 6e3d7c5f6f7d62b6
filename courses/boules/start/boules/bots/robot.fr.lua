-- Un coup au hasard sur le plateau.
local function au_hasard(match)
  return { x = math.random() * match.board.width, y = math.random() * match.board.height }
end

-- Reçoit une copie de la partie, et renvoie le coup à jouer.
return function(match)
  -- À toi.
  return au_hasard(match)
end
