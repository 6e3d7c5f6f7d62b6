-- The pupil's functions. They run apart, and only their results come back.
local own = play("calcul"):module()

-- A rubric counts the tag "rough" as the first level, and "robust" as the last.
test("it doubles", function()
  expect(own.double(4), 8)
end, { "rough" })

test("any number", function()
  expect(own.double(0), 0)
  expect(own.double(-1.5), -3)
end)
