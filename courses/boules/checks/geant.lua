local matches = require "checks.matches"

local function placed(radius, factor)
  local outcomes = matches.play({ radius = radius, variants = { geant = { factor = factor } } }, { { 400, 400 } })
  expect(outcomes[1].radius, radius * factor, {
    fr = ("Le rayon de la boule posée, quand radius vaut %d et factor %d :"):format(radius, factor),
    en = ("The radius of the ball placed, when radius is %d and factor is %d:"):format(radius, factor),
  })
end

test({ fr = "la boule est deux fois plus grande", en = "the ball is twice as large" }, function()
  placed(50, 2)
end, { "rough" })

test({ fr = "elle suit le réglage factor", en = "it follows the setting factor" }, function()
  placed(50, 3)
end)

test({ fr = "et le rayon du jeu", en = "and the game's radius" }, function()
  placed(20, 2)
end, { "robust" })
