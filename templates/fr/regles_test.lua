-- Lance-le avec : engine test

local regles = require "regles"

test("un nombre est ramené entre deux autres", function()
  expect(regles.borner(900, 0, 800), 800)
  expect(regles.borner(-5, 0, 800), 0)
  expect(regles.borner(42, 0, 800), 42)
end)

test("une pièce est dans la fenêtre", function()
  expect(geom.inside(regles.nouvelle_piece(), { x = 0, y = 0, width = 800, height = 600 }), true)
end)
