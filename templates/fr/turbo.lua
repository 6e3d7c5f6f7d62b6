-- Une variante change le jeu sans toucher à son code. Modifie un nombre, et enregistre.

local turbo = variant {
  title = "Turbo",
  settings = { enabled = true }, -- false la désactive
}

-- Le jeu donne la vitesse qu'il prévoyait, et prend celle que tu renvoies.
function turbo:vitesse(partie, vitesse)
  return vitesse * 1.5 + 20 * partie.score
end

return turbo
