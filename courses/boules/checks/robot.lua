-- The match is played here, where the bot cannot reach it.

local Match = require "boules.match"
local computer = require "boules.computer"

local THINK = [[
local match = require("boules.match").load(...)
return require "boules.bots.robot"(match), match.turns_played
]]

local game = play()

-- Returns whether the robot won, and how many turns it lost.
local function against_easy(side, variants)
  local match, lost = Match.new { turns = 8, variants = variants }, 0
  while not match:over() do
    if match.current == side then
      local move, turns = game:run(THINK, match:save())
      if computer.problem(move) then expect(move, { x = 400, y = 300 }, computer.problem(move)) end
      expect(turns - match.turns_played, 0, {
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

local LOST = { fr = "Les tours qu'il a perdus :", en = "The turns that it lost:" }

test({ fr = "il ne perd aucun tour", en = "it loses no turn" }, function()
  for side = 1, 2 do
    expect(select(2, against_easy(side)), 0, LOST)
  end
end, { "rough" })

test({ fr = "il bat le niveau facile", en = "it beats the easy level" }, function()
  local wins = 0
  for number = 1, 6 do
    wins = wins + (against_easy(number % 2 + 1) and 1 or 0)
  end
  expect(math.min(wins, 5), 5, { fr = "Ses victoires, en 6 parties :", en = "Its wins, in 6 matches:" })
end)

test(
  { fr = "il évite les obstacles sans les connaître", en = "it avoids obstacles without knowing of them" },
  function()
    expect(select(2, against_easy(1, { obstacles = { level = "difficile" } })), 0, LOST)
  end,
  { "robust" }
)
