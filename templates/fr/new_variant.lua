-- Chaque nouvelle variante de {game} commence ainsi. Modifie un nombre et enregistre : le jeu change aussitôt.

local variante = variant {
  title = "{title}",
  settings = { enabled = true }, -- false la désactive
}

-- Le jeu appelle chaque fonction qui porte le nom d'un de ses hooks. Leur liste est dans {game}.lua.
function variante:rayon(partie, rayon)
  return rayon * 2 + partie.score
end

return variante
