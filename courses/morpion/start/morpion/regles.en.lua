-- The rules of noughts and crosses. The course checks this file each time it is saved.
-- Authors:
--
-- A board (plateau) looks like this: { { "X", "O", " " }, { " ", "X", " " }, { " ", " ", "O" } }

local regles = {}

-- Prints the cells separated by |, and a line of dashes after each row.
function regles.afficher_plateau(plateau)
  -- Your turn.
end

-- Returns true if that player (joueur) has a row, a column or a diagonal, and false otherwise.
function regles.verifier_victoire(plateau, joueur)
  -- Your turn.
end

-- Returns true when no cell is empty, and false otherwise.
function regles.verifier_match_nul(plateau)
  -- Your turn.
end

-- Plays and returns true if the cell is free, else returns false. The position {2, 3} is row 2, column 3.
function regles.jouer_coup(plateau, joueur, position)
  -- Your turn.
end

-- Asks for the row then the column, until they are right, and returns the position.
function regles.obtenir_position()
  -- Your turn.
end

-- A whole match, for two.
function regles.jeu_morpion()
  -- Your turn.
end

return regles
