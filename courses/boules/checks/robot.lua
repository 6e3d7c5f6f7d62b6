-- The match is played here, where the bot cannot reach it.

local Match = require "boules.match"
local computer = require "boules.computer"

local THINK = [[
local match = require("boules.match").load(...)
return require "boules.bots.robot"(match), match.turns_played
]]

local game = play()

-- Returns whether the robot won, and how many turns it lost.
local function against_easy(side, turns, variants)
  local match, lost = Match.new { turns = turns, variants = variants }, 0
  while not match:over() do
    if match.current == side then
      local move, played = game:run(THINK, match:save())
      if computer.problem(move) then expect(move, { x = 400, y = 300 }, computer.problem(move)) end
      expect(played - match.turns_played, 0, {
        fr = "Les coups joués sur match lui-même, et non sur match:copy() :",
        en = "The moves played on match itself, and not on match:copy():",
      })
      local kind = match:play({ x = move.x, y = move.y }).kind
      if kind == "ignored" then match:lose_turn "outside" end
      lost = lost + ((kind == "lost" or kind == "ignored") and 1 or 0)
    else
      computer.play(match, "facile")
    end
  end
  return match:winner() == side, lost
end

local results = {}

-- The first two tests share these matches. In shorter ones the board stays empty, and luck decides.
local function result(number)
  results[number] = results[number] or { against_easy(2 - number % 2, 15) }
  return table.unpack(results[number])
end

-- On a crowded board, a hundred tries may all miss.
local function loses_few(lost, most)
  expect(math.max(lost, most), most, {
    fr = "Les tours qu'il a perdus (bord, adversaire, obstacle), au plus :",
    en = "The turns that it lost (edge, opponent, obstacle), at most:",
  })
end

test({ fr = "il ne perd presque aucun tour", en = "it hardly loses a turn" }, function()
  loses_few(select(2, result(1)) + select(2, result(2)), 2)
end, { "rough" })

test({ fr = "il bat le niveau facile", en = "it beats the easy level" }, function()
  for number = 1, 3 do
    expect(result(number), true, {
      fr = ("Gagne-t-il la partie %d sur 3 ?"):format(number),
      en = ("Does it win match %d of 3?"):format(number),
    })
  end
end)

test(
  { fr = "il évite les obstacles sans les connaître", en = "it avoids obstacles without knowing of them" },
  function()
    loses_few(select(2, against_easy(1, 8, { obstacles = { level = "difficile" } })), 2)
  end,
  { "robust" }
)
