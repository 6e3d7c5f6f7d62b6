-- The rules of noughts and crosses, as the six functions of the course.
-- You may replace this file with your own: the game only needs these six.
--
-- A `plateau` is 3 rows of 3 cells, each "X", "O" or " ". The `position` { 2, 3 } is row 2, column 3.

---@alias Plateau string[][]
---@alias Position integer[]

local regles = {}

--- Prints the board.
---@param plateau Plateau
function regles.afficher_plateau(plateau)
  for ligne = 1, 3 do
    print(table.concat(plateau[ligne], "|"))
    print("-----")
  end
end

--- Whether a player has three in a row, a column or a diagonal.
---@param plateau Plateau
---@param joueur string # "X" or "O"
---@return boolean
function regles.verifier_victoire(plateau, joueur)
  for i = 1, 3 do
    if plateau[i][1] == joueur and plateau[i][2] == joueur and plateau[i][3] == joueur then return true end
    if plateau[1][i] == joueur and plateau[2][i] == joueur and plateau[3][i] == joueur then return true end
  end
  if plateau[1][1] == joueur and plateau[2][2] == joueur and plateau[3][3] == joueur then return true end
  if plateau[1][3] == joueur and plateau[2][2] == joueur and plateau[3][1] == joueur then return true end
  return false
end

--- Whether no cell is empty. The last move may also win, so look for a victory first.
---@param plateau Plateau
---@return boolean
function regles.verifier_match_nul(plateau)
  for ligne = 1, 3 do
    for colonne = 1, 3 do
      if plateau[ligne][colonne] == " " then return false end
    end
  end
  return true
end

--- Plays and returns true if the cell is free. Otherwise changes nothing, and returns false.
---@param plateau Plateau
---@param joueur string
---@param position Position
---@return boolean
function regles.jouer_coup(plateau, joueur, position)
  local ligne, colonne = position[1], position[2]
  if plateau[ligne] == nil or plateau[ligne][colonne] ~= " " then return false end
  plateau[ligne][colonne] = joueur
  return true
end

-- Asks the same question until the answer is 1, 2 or 3.
local function demander_nombre(question)
  while true do
    local reponse = text.trim(ask(question))
    if reponse == "1" or reponse == "2" or reponse == "3" then return tonumber(reponse) end
    print(tr { fr = "Il faut un nombre entier : 1, 2 ou 3.", en = "It must be a whole number: 1, 2 or 3." })
  end
end

--- Asks for the row, then the column.
---@return Position
function regles.obtenir_position()
  local ligne = demander_nombre { fr = "Ligne (1 à 3) :", en = "Row (1 to 3):" }
  local colonne = demander_nombre { fr = "Colonne (1 à 3) :", en = "Column (1 to 3):" }
  return { ligne, colonne }
end

--- One match for two players, in the console.
function regles.jeu_morpion()
  local plateau = { { " ", " ", " " }, { " ", " ", " " }, { " ", " ", " " } }
  local joueur = "X"
  regles.afficher_plateau(plateau)
  while true do
    print(tr { fr = "Au tour du joueur " .. joueur, en = "Player " .. joueur .. "'s turn" })
    while not regles.jouer_coup(plateau, joueur, regles.obtenir_position()) do
      print(tr { fr = "Cette case est déjà prise.", en = "That cell is already taken." })
    end
    regles.afficher_plateau(plateau)

    if regles.verifier_victoire(plateau, joueur) then
      print(tr { fr = "Joueur " .. joueur .. " a gagné", en = "Player " .. joueur .. " wins" })
      return
    elseif regles.verifier_match_nul(plateau) then
      print(tr { fr = "Match nul", en = "It's a draw" })
      return
    end

    if joueur == "X" then
      joueur = "O"
    else
      joueur = "X"
    end
  end
end

return regles
