-- Un coup au hasard sur le plateau.
local function au_hasard(match)
  return { x = math.random() * match.board.width, y = math.random() * match.board.height }
end

-- Reçoit une copie de la partie, et renvoie le coup à jouer.
local function choisir(match)
  -- À toi.
end

-- Tant que choisir ne renvoie rien, le bot joue au hasard.
return function(match)
  return choisir(match) or au_hasard(match)
end
