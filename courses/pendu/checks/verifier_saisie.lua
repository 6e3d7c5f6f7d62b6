local regles = play():module "pendu.regles"

test({ fr = "une lettre, et un chiffre", en = "a letter, and a digit" }, function()
  expect(regles.verifier_saisie "E", true)
  expect(regles.verifier_saisie "7" or false, false)
end, { "rough" })

test({ fr = "tout l'alphabet, majuscules et minuscules", en = "the whole alphabet, in both cases" }, function()
  for letter in ("abcdefghijklmnopqrstuvwxyz"):gmatch "." do
    expect(regles.verifier_saisie(letter), true)
    expect(regles.verifier_saisie(letter:upper()), true)
  end
end)

test({ fr = "plusieurs lettres, ou aucune", en = "several letters, or none" }, function()
  expect(regles.verifier_saisie "AB", false)
  expect(regles.verifier_saisie "", false)
end, { "input" })

test({ fr = "les autres signes", en = "other signs" }, function()
  for _, sign in ipairs { " ", "_", "@", "[", "{", "-", "%", ".", "€" } do
    expect(regles.verifier_saisie(sign), false)
  end
end, { "robust", "input" })
