local own = play("lua/ex4"):wait(0.1):module()

test({ fr = "le froid est bleu", en = "cold is blue" }, function()
  expect(own.zone(2), "blue")
end, { "rough" })

test({ fr = "puis vert, puis rouge", en = "then green, then red" }, function()
  expect(own.zone(20), "green")
  expect(own.zone(38), "red")
end)

test({ fr = "à 10 et à 30 tout juste", en = "at exactly 10 and 30" }, function()
  expect(own.zone(9.5), "blue")
  expect(own.zone(10), "green")
  expect(own.zone(29.5), "green")
  expect(own.zone(30), "red")
end, { "robust" })
