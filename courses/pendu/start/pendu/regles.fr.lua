-- Les règles du pendu. Le cours vérifie ce fichier à chaque enregistrement.
-- Auteurs :

local regles = {}

-- Renvoie un mot du fichier, au hasard, en majuscules.
function regles.choix_mot(fichier)
  -- À toi.
end

-- Renvoie true pour une seule lettre de A à Z, majuscule ou minuscule, et false sinon.
function regles.verifier_saisie(caractere)
  -- À toi.
end

-- Renvoie un _ pour chaque lettre du mot.
function regles.cacher_mot(mot)
  -- À toi.
end

-- Renvoie true si le mot contient cette lettre, et false sinon.
function regles.verifier_lettre(mot, caractere)
  -- À toi.
end

-- Renvoie le nombre d'erreurs après une erreur de plus.
function regles.nb_erreur(n)
  -- À toi.
end

-- Renvoie le dessin après n erreurs, de 0 à 7. Cette fonction t'est donnée.
function regles.dessin_pendu(n)
  local dessin = "  +---+\n  |   1\n  |   2\n  |  435\n  |  6 7\n  |\n====="
  for numero, piece in ipairs({ "|", "O", "|", "/", "\\", "/", "\\" }) do
    dessin = string.gsub(dessin, numero, numero <= n and piece or " ")
  end
  return dessin
end

-- Affiche le dessin après n erreurs.
function regles.potence(n)
  -- À toi.
end

-- Renvoie mot_cache, où cette lettre est révélée partout.
function regles.lettre(mot, mot_cache, caractere)
  -- À toi.
end

-- Une partie entière. Renvoie true si le mot est trouvé, et false sinon.
function regles.deviner_mot(mot)
  -- À toi.
end

-- Ajoute la ligne nom;points au fichier scores.txt.
function regles.score(nom, points)
  -- À toi.
end

return regles
