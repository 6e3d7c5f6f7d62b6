local round = require "checks.rounds"

test({ fr = "elles s'affichent sur une ligne", en = "they are shown on one line" }, function()
  local _, printed = round("AS", "k,w,z,a,s")
  local is_shown = false
  for line in printed:upper():gmatch "[^\n]+" do
    is_shown = is_shown or line:find "K" ~= nil and line:find "W" ~= nil and line:find "Z" ~= nil
  end
  expect(is_shown, true, { fr = "Une ligne montre-t-elle K, W et Z ?", en = "Does one line show K, W and Z?" })
end, { "rough" })

test({ fr = "une lettre répétée ne coûte rien", en = "a repeated letter costs nothing" }, function()
  expect(round("AS", "z,z,z,z,z,z,z,z,a,a,s"), true)
end, { "input" })

test({ fr = "même en changeant de casse", en = "even in the other case" }, function()
  expect(round("AS", "b,c,d,e,f,g,B,C,a,s"), true)
end, { "robust" })
