-- Les règles du morpion. Le cours vérifie ce fichier à chaque enregistrement.
-- Auteurs :
--
-- Un plateau ressemble à ceci : { { "X", "O", " " }, { " ", "X", " " }, { " ", " ", "O" } }

local regles = {}

-- Affiche les cases séparées par |, et une ligne de tirets après chaque ligne.
function regles.afficher_plateau(plateau)
  -- À toi.
end

-- Renvoie true si ce joueur a une ligne, une colonne ou une diagonale, et false sinon.
function regles.verifier_victoire(plateau, joueur)
  -- À toi.
end

-- Renvoie true quand aucune case n'est vide, et false sinon.
function regles.verifier_match_nul(plateau)
  -- À toi.
end

-- Joue et renvoie true si la case est libre, sinon renvoie false. La position {2, 3} est la ligne 2, colonne 3.
function regles.jouer_coup(plateau, joueur, position)
  -- À toi.
end

-- Demande la ligne puis la colonne, jusqu'à ce qu'elles soient correctes, et renvoie la position.
function regles.obtenir_position()
  -- À toi.
end

-- Une partie entière, à deux.
function regles.jeu_morpion()
  -- À toi.
end

return regles
