local boards = require "checks.boards"

local game = play()
local regles = game:module "morpion.regles"

local ENDINGS = {
  X = { fr = "Joueur X a gagné", en = "Player X wins" },
  O = { fr = "Joueur O a gagné", en = "Player O wins" },
  draw = { fr = "Match nul", en = "It's a draw" },
}

local function printed_by(cells)
  game:status()
  game:printed()
  game:answer(boards.typed(cells))
  regles.jeu_morpion()
  local _, unread = game:status()
  expect(unread, 0, { fr = "Les saisies que la partie n'a pas lues :", en = "The lines that the match did not read:" })
  return game:printed()
end

local function simple(words)
  return (text.unaccent(text.lower(words)):gsub("’", "'"))
end

-- Either language will do.
local function ends_with(cells, ending)
  local printed, said = printed_by(cells), {}
  for _, name in ipairs { "X", "O", "draw" } do
    local one = ENDINGS[name]
    if simple(printed):find(simple(one.fr)) or simple(printed):find(simple(one.en)) then table.insert(said, tr(one)) end
  end
  local got = said[1] and table.concat(said, ", ") or printed:match "([^\n]*)\n*$"
  expect(got, tr(ending), { fr = "Le message de la fin :", en = "The message at the end:" })
  return printed
end

test({ fr = "la partie s'arrête à la victoire", en = "the match stops at a victory" }, function()
  printed_by "1 4 2 5 3"
end, { "rough" })

test({ fr = "X commence, et le gagnant est nommé", en = "X starts, and the winner is named" }, function()
  ends_with("1 4 2 5 3", ENDINGS.X)
  ends_with("1 3 2 5 9 7", ENDINGS.O)
end)

test({ fr = "le match nul", en = "a draw" }, function()
  ends_with("1 2 3 5 4 6 8 7 9", ENDINGS.draw)
end)

test({ fr = "le plateau s'affiche à chaque tour", en = "the board is shown at each turn" }, function()
  local _, bars = printed_by("1 4 2 5 3"):gsub("|", "")
  expect(
    bars >= 4 * 6,
    true,
    { fr = "Le plateau s'affiche-t-il au moins 4 fois ?", en = "Is the board shown 4 times or more?" }
  )
end)

test(
  { fr = "une case prise : un message, et le même joueur", en = "a taken cell: a message, and the same player" },
  function()
    local usual, is_explained = printed_by "1 4 2 5 3", false
    for line in ends_with("1 1 4 2 2 5 3", ENDINGS.X):gmatch "[^\n]+" do
      is_explained = is_explained or not usual:gsub("%d", ""):find(line:gsub("%d", ""), 1, true)
    end
    expect(
      is_explained,
      true,
      { fr = "Un message dit-il que la case est prise ?", en = "Does a message say that it is taken?" }
    )
  end,
  { "input" }
)

test({ fr = "une victoire au neuvième coup", en = "a victory on the ninth move" }, function()
  ends_with("1 2 3 4 5 6 8 7 9", ENDINGS.X)
end, { "robust" })
