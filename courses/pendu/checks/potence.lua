local game = play()
local regles = game:module "pendu.regles"

local function printed(errors)
  game:printed()
  regles.potence(errors)
  return text.trim(game:printed())
end

test({ fr = "elle affiche quelque chose", en = "it prints something" }, function()
  expect(printed(3) ~= "", true, { fr = "Un dessin s'affiche-t-il ?", en = "Is a drawing printed?" })
end, { "rough" })

test({ fr = "le bon dessin, de 0 à 7 erreurs", en = "the right drawing, from 0 to 7 errors" }, function()
  for errors = 0, 7 do
    local drawing = text.trim(tostring(regles.dessin_pendu(errors)))
    expect(printed(errors), drawing, { fr = "Ce qui s'affiche :", en = "What is printed:" })
  end
end)
