-- For the Morpion course: shows a board with the pupil's afficher_plateau.

local regles = require "morpion.regles"

print(tr { fr = "Essai de afficher_plateau", en = "Trying afficher_plateau" })
regles.afficher_plateau {
  { "X", "O", " " },
  { " ", "X", " " },
  { " ", " ", "O" },
}
