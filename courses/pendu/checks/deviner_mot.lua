local round = require "checks.rounds"

local function shows(printed, part, fr, en)
  expect(printed:gsub(" ", ""):find(part, 1, true) ~= nil, true, { fr = fr, en = en })
end

test({ fr = "le mot trouvé termine la partie", en = "finding the word ends the round" }, function()
  expect((round("CHAT", "C,H,A,T")), true)
end, { "rough" })

test({ fr = "six erreurs passent, la septième fait perdre", en = "six errors pass, and the seventh loses" }, function()
  expect(round("AS", "b,c,d,a,e,f,g,s"), true)
  expect(round("AS", "b,c,d,a,e,f,g,h"), false)
end)

test(
  {
    fr = "elle montre le mot caché, la potence et les essais",
    en = "it shows the hidden word, the gallows and the tries",
  },
  function()
    local _, printed = round("CHAT", "a,z,c,h,t")
    shows(printed, "__A_", "__A_ s'affiche-t-il ?", "Is __A_ printed?")
    shows(printed, "+---+", "La potence s'affiche-t-elle ?", "Are the gallows printed?")
    shows(printed, "6", "Dit-elle qu'il reste 6 essais ?", "Does it say that 6 tries are left?")
  end
)

test({ fr = "le mot s'affiche à la fin", en = "the word is shown at the end" }, function()
  local _, printed = round("LAPIN", "b,c,d,e,f,g,h")
  shows(printed, "LAPIN", "LAPIN s'affiche-t-il ?", "Is LAPIN printed?")
end)

test({ fr = "ce qui n'est pas une lettre ne coûte rien", en = "what is not a letter costs nothing" }, function()
  expect(round("AS", "b,c,d,e,f,g,7,ab,,?,a,s"), true)
end, { "input" })

test({ fr = "un mot avec des accents et un trait d'union", en = "a word with accents and a hyphen" }, function()
  expect(round("BELLE-MÈRE", "b,e,l,m,r"), true)
end, { "robust" })
