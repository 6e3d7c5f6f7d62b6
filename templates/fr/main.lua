-- Modifie ce fichier : dès qu'il est enregistré, le jeu change pendant qu'il tourne.
-- Dans un terminal, engine play NAME.lua le lance, et engine doc liste ce qui existe.

local regles = require "regles"

local VITESSE = 300 -- pixels par seconde

local joueur = { x = 400, y = 300, radius = 30 }
local piece = regles.nouvelle_piece()
local score = 0

-- Appelée 60 fois par seconde, pour faire avancer le jeu. dt est le temps écoulé depuis l'appel précédent.
function update(dt)
  joueur.x = regles.borner(joueur.x + VITESSE * input.axis("left", "right") * dt, 0, 800)
  joueur.y = regles.borner(joueur.y + VITESSE * input.axis("up", "down") * dt, 0, 600)
  if geom.overlaps(joueur, piece) then
    score = score + 1
    piece = regles.nouvelle_piece()
    audio.play "coin"
  end
end

-- Appelée juste après, pour dessiner toute l'image.
function draw()
  gfx.clear "midnightblue"
  gfx.circle(piece.x, piece.y, piece.radius, "jaune")
  gfx.circle(joueur.x, joueur.y, joueur.radius, "orange")
  gfx.text("Utilise les flèches. Score : " .. score, 20, 20)
end
