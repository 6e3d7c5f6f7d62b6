-- For the Morpion course: a whole match of the pupil's jeu_morpion.

local regles = require "morpion.regles"

print(tr { fr = "Essai de jeu_morpion()", en = "Trying jeu_morpion()" })
regles.jeu_morpion()
