local game = play()
local regles = game:module "morpion.regles"

-- Types these lines. Returns the position, all that was printed before each line, and how many more or fewer were wanted.
local function typing(lines)
  local said = {}
  game:answer_with(function(printed)
    table.insert(said, printed)
    return lines[#said]
  end)
  return regles.obtenir_position(), said, #said - #lines
end

local function position_after(lines)
  local position, said, surplus = typing(lines)
  if surplus ~= 0 then
    expect(#said, #lines, { fr = "Le nombre de questions posées :", en = "The number of questions asked:" })
  end
  return position, said
end

-- The two ways to reach {3, 1} after mistakes in the row (1) or the column (2): that question again, or both.
local function ways(place, mistakes)
  local same, both = place == 2 and { "3" } or {}, {}
  for _, mistake in ipairs(mistakes) do
    table.insert(same, mistake)
    table.insert(both, place == 1 and mistake or "2")
    table.insert(both, place == 2 and mistake or "2")
  end
  if place == 1 then table.insert(same, "3") end
  table.insert(same, "1")
  table.insert(both, "3")
  table.insert(both, "1")
  return same, both
end

local function is_goal(position)
  return type(position) == "table" and position[1] == 3 and position[2] == 1
end

-- Returns what was printed before each line.
local function recovers(place, mistakes)
  local same, both = ways(place, mistakes)
  for _, lines in ipairs { same, both } do
    local position, said, surplus = typing(lines)
    if surplus == 0 and is_goal(position) then return said end
  end
  -- The failure is shown in the way that the pupil seems to have chosen: does a wrong row lead on to the column?
  local _, usual = typing { "3", "1" }
  local _, after_mistake = typing { "4" }
  local asks_both = usual[1] ~= usual[2] and after_mistake[2] == usual[2]
  local position, said, surplus = typing(asks_both and both or same)
  if surplus > 0 then position = tr { fr = "une question de plus", en = "one more question" } end
  expect(position, { 3, 1 })
  expect(#said, #said - surplus, { fr = "Le nombre de questions posées :", en = "The number of questions asked:" })
  return said
end

local function recovers_in_both(mistakes)
  recovers(1, mistakes)
  recovers(2, mistakes)
end

test({ fr = "elle demande la ligne, puis la colonne", en = "it asks for the row, then the column" }, function()
  local position = position_after { "2", "3" }
  expect(type(position) == "table" and { tonumber(position[1]), tonumber(position[2]) } or position, { 2, 3 })
end, { "rough" })

test({ fr = "elle renvoie des nombres", en = "it returns numbers" }, function()
  expect(position_after { "3", "1" }, { 3, 1 })
end)

test({ fr = "hors du plateau, elle redemande", en = "off the board, it asks again" }, function()
  recovers_in_both { "4" }
  recovers_in_both { "0", "-1", "12" }
end, { "input" })

test({ fr = "elle explique ce qui ne va pas", en = "it explains what is wrong" }, function()
  local usual = table.concat(select(2, position_after { "3", "1" }), "\n"):gsub("%d", "")
  local is_explained = false
  for line in table.concat(recovers(1, { "789" }), "\n"):gsub("%d", ""):gmatch "[^\n]+" do
    is_explained = is_explained or not usual:find(text.trim(line), 1, true)
  end
  expect(
    is_explained,
    true,
    { fr = "Un message suit-il la réponse 789 ?", en = "Does a message follow the answer 789?" }
  )
end, { "input" })

test({ fr = "un mot, ou rien du tout", en = "a word, or nothing at all" }, function()
  recovers_in_both { "abc", "", "é" }
end, { "robust", "input" })

test({ fr = "un nombre à virgule", en = "a number with decimals" }, function()
  recovers_in_both { "1.5", "2.5" }
  recovers_in_both { "2,5" }
end, { "robust", "input" })
