local regles = play():module "pendu.regles"

test({ fr = "un _ pour chaque lettre", en = "one _ for each letter" }, function()
  expect(regles.cacher_mot "CHAT", "____")
  expect(regles.cacher_mot "ORDINATEUR", "__________")
end, { "rough" })

test(
  { fr = "les traits d'union, espaces et apostrophes restent", en = "hyphens, spaces and apostrophes stay" },
  function()
    expect(regles.cacher_mot "ARC-EN-CIEL", "___-__-____")
    expect(regles.cacher_mot "L'EAU DE MER", "_'___ __ ___")
  end
)

test({ fr = "une lettre accentuée compte pour une", en = "an accented letter counts as one" }, function()
  expect(regles.cacher_mot "ÉLÈVE", "_____")
  expect(regles.cacher_mot "GARÇON", "______")
end, { "robust" })
