local boards = require "checks.boards"

local game = play()
local regles = game:module "morpion.regles"

local function printed(cells)
  game:printed()
  regles.afficher_plateau(boards.of(cells))
  return game:printed()
end

local SHOWN = { fr = "Les lignes affichées, sans leurs espaces :", en = "The lines printed, without their spaces:" }

-- `wanted` is the plainest way to print these cells, for a failure to show.
local function shows(cells, wanted)
  local got = printed(cells)
  if not boards.is_shown(boards.of(cells), got, true) then expect(boards.lines(got), wanted, SHOWN) end
end

test({ fr = "les neuf cases s'affichent, dans l'ordre", en = "the nine cells are printed, in order" }, function()
  local marks = printed("XXO OXO XOO"):gsub("[^XO]", "")
  local about = { fr = "Les X et les O affichés :", en = "The X and O printed:" }
  expect(marks:match "XXOOXOXOO" or marks, "XXOOXOXOO", about)
end, { "rough" })

test(
  { fr = "des | entre les cases, des tirets après chaque ligne", en = "| between cells, dashes after each row" },
  function()
    shows("XXO OXO XOO", { "X|X|O", "-----", "O|X|O", "-----", "X|O|O", "-----" })
  end
)

test({ fr = "les cases vides gardent leur place", en = "empty cells keep their place" }, function()
  shows(".O. ... X.X", { "|O|", "-----", "||", "-----", "X||X", "-----" })
end, { "robust" })

test({ fr = "le plateau n'est pas modifié", en = "the board is left as it was" }, function()
  local plateau = boards.of "X.. .O. ..."
  game:printed()
  regles.afficher_plateau(plateau)
  expect(game:printed() ~= "", true, { fr = "Le plateau s'affiche-t-il ?", en = "Is the board printed?" })
  expect(plateau, boards.of "X.. .O. ...", { fr = "Le plateau après l'appel :", en = "The board after the call:" })
end, { "robust" })
