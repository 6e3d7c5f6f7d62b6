-- Each new variant of {game} starts like this. Change a number and save: the game changes at once.

local mine = variant {
  title = "{title}",
  settings = { enabled = true }, -- false switches it off
}

-- The game calls each function that has the name of one of its hooks. They are listed in {game}.lua.
function mine:radius(match, radius)
  return radius * 2 + match.score
end

return mine
