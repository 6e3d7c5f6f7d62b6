-- Plays one bot against another. They change sides after each match, and match number N has the seed N.
--
--   engine run benches/bots.lua -- difficile moyen 100 [VARIANT...]

local Match = require "boules.match"
local computer = require "boules.computer"

local first, second, count = arg[1], arg[2], math.tointeger(tonumber(arg[3] or 100))
if not (computer.bots[first] and computer.bots[second] and count) then
  print("Usage: engine run benches/bots.lua -- BOT BOT COUNT [VARIANT...]")
  print("Bots: " .. table.concat(computer.names, ", "))
  engine.quit(2)
end

local variants = {}
for index = 4, #arg do
  variants[arg[index]] = true
end

local wins, draws, losses, moves, longest = 0, 0, 0, 0, 0
for seed = 1, count do
  math.randomseed(seed)
  local match, side = Match.new { variants = variants }, 2 - seed % 2
  while not match:over() do
    local _, steps = computer.play(match, match.current == side and first or second)
    moves, longest = moves + 1, math.max(longest, steps)
  end
  local winner = match:winner()
  if winner == side then
    wins = wins + 1
  elseif winner then
    losses = losses + 1
  else
    draws = draws + 1
  end
end

print(("%s against %s: %d wins, %d draws, %d losses"):format(first, second, wins, draws, losses))
print(("%d moves, the longest in %d steps"):format(moves, longest))
