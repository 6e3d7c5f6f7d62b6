local game = play "lua/ex1"

local DISCS = { fr = 'Les disques "gold" à l\'écran :', en = 'The "gold" discs on the screen:' }

test({ fr = "il y a un soleil", en = "there is a sun" }, function()
  expect(#game:shapes("circle", "gold"), 1, DISCS)
end, { "rough" })

test({ fr = "à sa place, et de la bonne taille", en = "in its place, and of the right size" }, function()
  expect(game:shapes("circle", "gold"), { { x = 650, y = 120, radius = 60 } }, DISCS)
end)
