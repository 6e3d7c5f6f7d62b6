local own = play("lua/ex6"):module()

test({ fr = "le nom et les points", en = "the name and the points" }, function()
  expect(own.message("Ada", 3), "Ada (3 points)")
  expect(own.message("Zoé", 12), "Zoé (12 points)")
end, { "rough" })

test({ fr = "un seul point", en = "a single point" }, function()
  expect(own.message("Alan", 1), "Alan (1 point)")
end)
