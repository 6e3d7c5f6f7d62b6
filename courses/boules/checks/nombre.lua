local game = play "boules"

test({ fr = "6 tours par joueur", en = "6 turns for each player" }, function()
  expect(game:run "require('boules.game').config.turns", 6, "turns")
end, { "rough" })

test({ fr = "un rayon de 70", en = "a radius of 70" }, function()
  expect(game:run "require('boules.game').config.radius", 70, "radius")
end)
