local regles = play():module "pendu.regles"

test({ fr = "la lettre apparaît à sa place", en = "the letter shows in its place" }, function()
  expect(regles.lettre("CHAT", "____", "A"), "__A_")
end, { "rough" })

test({ fr = "partout, sans cacher les autres", en = "everywhere, without hiding the others" }, function()
  expect(regles.lettre("BANANE", "B____E", "A"), "BA_A_E")
  expect(regles.lettre("BANANE", "______", "n"), "__N_N_")
end)

test({ fr = "une lettre absente ne change rien", en = "a letter that is not there changes nothing" }, function()
  expect(regles.lettre("CHAT", "C___", "Z"), "C___")
end)

test({ fr = "avec ses accents", en = "with its accents" }, function()
  expect(regles.lettre("ÉLÈVE", "_L___", "e"), "ÉLÈ_E")
  expect(regles.lettre("ÉLÈVE", "É_È_E", "V"), "É_ÈVE")
end, { "robust" })
