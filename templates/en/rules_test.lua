-- Run it with: engine test

local rules = require "rules"

test("a number is held between two others", function()
  expect(rules.within(900, 0, 800), 800)
  expect(rules.within(-5, 0, 800), 0)
  expect(rules.within(42, 0, 800), 42)
end)

test("a coin is in the window", function()
  expect(geom.inside(rules.new_coin(), { x = 0, y = 0, width = 800, height = 600 }), true)
end)
