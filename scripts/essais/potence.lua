-- For the Pendu course: shows the pupil's potence.

local regles = require "pendu.regles"

print("potence(4)")
regles.potence(4)
