-- For the Morpion course: shows a board with the pupil's afficher_plateau.

local regles = require "morpion.regles"

regles.afficher_plateau {
  { "X", "O", " " },
  { " ", "X", " " },
  { " ", " ", "O" },
}
