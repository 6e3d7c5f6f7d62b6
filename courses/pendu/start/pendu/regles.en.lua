-- The rules of hangman. The course checks this file each time it is saved.
-- Authors:

local regles = {}

-- Returns a word (mot) of the file (fichier), at random, in capitals.
function regles.choix_mot(fichier)
  -- Your turn.
end

-- Returns true for a single letter from A to Z, in either case, and false otherwise.
function regles.verifier_saisie(caractere)
  -- Your turn.
end

-- Returns one _ for each letter of the word.
function regles.cacher_mot(mot)
  -- Your turn.
end

-- Returns true if the word holds that letter, and false otherwise.
function regles.verifier_lettre(mot, caractere)
  -- Your turn.
end

-- Returns the count of errors after one more.
function regles.nb_erreur(n)
  -- Your turn.
end

-- Returns the drawing after n errors, from 0 to 7. You are given this one.
function regles.dessin_pendu(n)
  local dessin = "  +---+\n  |   1\n  |   2\n  |  435\n  |  6 7\n  |\n====="
  for numero, piece in ipairs({ "|", "O", "|", "/", "\\", "/", "\\" }) do
    dessin = string.gsub(dessin, numero, numero <= n and piece or " ")
  end
  return dessin
end

-- Prints the drawing after n errors.
function regles.potence(n)
  -- Your turn.
end

-- Returns the hidden word (mot_cache), with that letter revealed everywhere.
function regles.lettre(mot, mot_cache, caractere)
  -- Your turn.
end

-- A whole round. Returns true if the word is found, and false otherwise.
function regles.deviner_mot(mot)
  -- Your turn.
end

-- Adds the line nom;points (the name, and the points) to the file scores.txt.
function regles.score(nom, points)
  -- Your turn.
end

return regles
