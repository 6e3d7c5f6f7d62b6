-- Lance-le avec : engine test

local regles = require "regles"

test("un nombre est ramené entre deux autres", function()
  expect(regles.borner(900, 0, 800), 800)
  expect(regles.borner(-5, 0, 800), 0)
  expect(regles.borner(42, 0, 800), 42)
end)

test("turbo accélère le joueur", function()
  local turbo = require "{game}.variants.turbo"
  expect(turbo:vitesse({ score = 0 }, 100) > 100, true)
end)
