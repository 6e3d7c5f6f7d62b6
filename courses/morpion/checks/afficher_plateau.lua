local boards = require "checks.boards"

local game = play()
local regles = game:module "morpion.regles"

local function printed(cells)
  game:printed()
  regles.afficher_plateau(boards.of(cells))
  return game:printed()
end

-- Spaces around the cells, and the number of dashes, are the pupil's choice.
local function lines(cells)
  local found = {}
  for line in printed(cells):gmatch "[^\n]*%S[^\n]*" do
    table.insert(found, line:find "^[%s+-]+$" and "-----" or (line:gsub("%s", "")))
  end
  return found
end

local SHOWN = { fr = "Les lignes affichées, sans leurs espaces :", en = "The lines printed, without their spaces:" }

test({ fr = "les neuf cases s'affichent, dans l'ordre", en = "the nine cells are printed, in order" }, function()
  local about = { fr = "Les X et les O affichés :", en = "The X and O printed:" }
  expect(printed("XXO OXO XOO"):gsub("[^XO]", ""), "XXOOXOXOO", about)
end, { "rough" })

test(
  { fr = "des | entre les cases, des tirets après chaque ligne", en = "| between cells, dashes after each row" },
  function()
    expect(lines "XXO OXO XOO", { "X|X|O", "-----", "O|X|O", "-----", "X|O|O", "-----" }, SHOWN)
  end
)

test({ fr = "les cases vides gardent leur place", en = "empty cells keep their place" }, function()
  expect(lines ".O. ... X.X", { "|O|", "-----", "||", "-----", "X||X", "-----" }, SHOWN)
end, { "robust" })

test({ fr = "le plateau n'est pas modifié", en = "the board is left as it was" }, function()
  local plateau = boards.of "X.. .O. ..."
  game:printed()
  regles.afficher_plateau(plateau)
  expect(game:printed() ~= "", true, { fr = "Le plateau s'affiche-t-il ?", en = "Is the board printed?" })
  expect(plateau, boards.of "X.. .O. ...", { fr = "Le plateau après l'appel :", en = "The board after the call:" })
end, { "robust" })
