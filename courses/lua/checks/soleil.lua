local discs = require "checks.discs"

local game = play "lua/ex1"

local SUN = { x = 650, y = 120, radius = 60 }

-- A face or a cloud may cover a part of it.
local function shows()
  for _, offset in ipairs { { 0, 0 }, { 0, -54 }, { 54, 0 }, { 0, 54 }, { -54, 0 } } do
    if game:pixel(SUN.x + offset[1], SUN.y + offset[2]) == gfx.fade("gold", 1) then return true end
  end
  return false
end

test({ fr = "il y a un soleil", en = "there is a sun" }, function()
  local about = { fr = 'Y a-t-il un disque "gold" à l\'écran ?', en = 'Is there a "gold" disc on the screen?' }
  expect(#game:shapes("circle", "gold") > 0, true, about)
end, { "rough" })

test({ fr = "à sa place, et de la bonne taille", en = "in its place, and of the right size" }, function()
  expect(discs.nearest(game:shapes("circle", "gold"), SUN), SUN, { fr = "Le soleil :", en = "The sun:" })
  expect(shows(), true, {
    fr = "Le soleil est-il plein, et devant le ciel ?",
    en = "Is the sun filled, and in front of the sky?",
  })
end)
