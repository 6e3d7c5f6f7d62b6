-- A variant changes the game without touching its code. Change a number, and save.

local turbo = variant {
  title = "Turbo",
  settings = { enabled = true }, -- false switches it off
}

-- The game gives the speed that it had in mind, and takes the one that you return.
function turbo:speed(match, speed)
  return speed * 1.5 + 20 * match.score
end

return turbo
