local regles = play():module "pendu.regles"

test({ fr = "une lettre présente, et une absente", en = "a letter that is there, and one that is not" }, function()
  expect(regles.verifier_lettre("CHAT", "C"), true)
  expect(regles.verifier_lettre("CHAT", "Z") or false, false)
end, { "rough" })

test({ fr = "à toutes les places, en minuscule aussi", en = "in every place, and in lower case too" }, function()
  for letter in ("LAPINlapin"):gmatch "." do
    expect(regles.verifier_lettre("LAPIN", letter), true)
  end
  expect(regles.verifier_lettre("LAPIN", "e"), false)
end)

test({ fr = "les accents ne comptent pas", en = "accents do not count" }, function()
  expect(regles.verifier_lettre("ÉTÉ", "e"), true)
  expect(regles.verifier_lettre("LEÇON", "C"), true)
  expect(regles.verifier_lettre("MER", "é"), true)
  expect(regles.verifier_lettre("ÉTÉ", "A"), false)
end, { "robust" })
