-- For the Pendu course: a whole round of the pupil's deviner_mot, on a word that they know.

local regles = require "pendu.regles"

local word = tr { fr = "ÉLÈVE", en = "PUPIL" }
local call = 'deviner_mot("' .. word .. '")'
print(tr { fr = "Essai de ", en = "Trying " } .. call)
local result = regles.deviner_mot(word)
print(call .. tr { fr = " renvoie ", en = " returns " } .. tostring(result))
