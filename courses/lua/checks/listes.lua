local own = play("lua/ex5"):wait(0.1):module()

test({ fr = "le plus grand est au milieu", en = "the largest is in the middle" }, function()
  expect(own.maximum { 12, 20, 5 }, 20)
end, { "rough" })

test({ fr = "au début, à la fin, ou seul", en = "first, last, or alone" }, function()
  expect(own.maximum { 9, 2, 4 }, 9)
  expect(own.maximum { 1, 2, 3, 4, 50 }, 50)
  expect(own.maximum { 7 }, 7)
end)

test({ fr = "des nombres négatifs", en = "negative numbers" }, function()
  expect(own.maximum { -8, -3, -5 }, -3)
end, { "robust" })
