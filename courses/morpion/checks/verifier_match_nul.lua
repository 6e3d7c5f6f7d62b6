local boards = require "checks.boards"

local regles = play():module "morpion.regles"

test({ fr = "un plateau plein, et un plateau vide", en = "a full board, and an empty one" }, function()
  expect(regles.verifier_match_nul(boards.of "XOX XOO OXX"), true)
  expect(regles.verifier_match_nul(boards.of "... ... ...") or false, false)
end, { "rough" })

test({ fr = "en cours de partie, elle renvoie false", en = "during a match, it returns false" }, function()
  expect(regles.verifier_match_nul(boards.of "XO. .X. ..."), false)
  expect(regles.verifier_match_nul(boards.of "OXO OXX XOO"), true)
end)

test({ fr = "une seule case vide, où qu'elle soit", en = "a single empty cell, wherever it is" }, function()
  for cell = 0, 8 do
    local plateau = boards.of "XOX XOO OXX"
    plateau[cell // 3 + 1][cell % 3 + 1] = " "
    expect(regles.verifier_match_nul(plateau), false)
  end
end, { "robust" })
