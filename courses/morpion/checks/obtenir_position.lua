local game = play()
local regles = game:module "morpion.regles"

-- Returns the position, and what was printed.
local function typing(...)
  game:status()
  game:printed()
  game:answer(...)
  return regles.obtenir_position(), game:printed()
end

test({ fr = "elle demande la ligne, puis la colonne", en = "it asks for the row, then the column" }, function()
  local position = typing("2", "3")
  expect(type(position) == "table" and { tonumber(position[1]), tonumber(position[2]) } or position, { 2, 3 })
end, { "rough" })

test({ fr = "elle renvoie des nombres", en = "it returns numbers" }, function()
  expect((typing("3", "1")), { 3, 1 })
end)

test(
  { fr = "hors du plateau, elle repose cette question-là", en = "off the board, it asks that question again" },
  function()
    expect(typing("4", "0", "1", "2"), { 1, 2 })
    expect(typing("3", "-1", "12", "1"), { 3, 1 })
  end,
  { "input" }
)

test({ fr = "elle explique ce qui ne va pas", en = "it explains what is wrong" }, function()
  local _, printed = typing("789", "1", "1")
  local question, again = printed:match "^(.-)789\n(.*)1\n.-1\n"
  local is_explained = question ~= nil and text.trim(again) ~= "" and not question:find(text.trim(again), 1, true)
  expect(
    is_explained,
    true,
    { fr = "Un message suit-il la réponse 789 ?", en = "Does a message follow the answer 789?" }
  )
end, { "input" })

test({ fr = "un mot, ou rien du tout", en = "a word, or nothing at all" }, function()
  expect(typing("abc", "", "2", "é", "2"), { 2, 2 })
end, { "robust", "input" })

test({ fr = "un nombre à virgule", en = "a number with decimals" }, function()
  expect(typing("1.5", "1", "2,5", "2.5", "3"), { 1, 3 })
end, { "robust", "input" })
