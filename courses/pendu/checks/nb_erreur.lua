local regles = play():module "pendu.regles"

test({ fr = "la première erreur", en = "the first error" }, function()
  expect(regles.nb_erreur(0), 1)
end, { "rough" })

test({ fr = "les suivantes", en = "the next ones" }, function()
  for _, errors in ipairs { 4, 1, 6 } do
    expect(regles.nb_erreur(errors), errors + 1)
  end
end)
