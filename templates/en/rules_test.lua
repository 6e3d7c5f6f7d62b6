-- Run it with: engine test

local rules = require "rules"

test("a number is held between two others", function()
  expect(rules.within(900, 0, 800), 800)
  expect(rules.within(-5, 0, 800), 0)
  expect(rules.within(42, 0, 800), 42)
end)

test("turbo makes the player faster", function()
  local turbo = require "{game}.variants.turbo"
  expect(turbo:speed({ score = 0 }, 100) > 100, true)
end)
