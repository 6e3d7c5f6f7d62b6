-- A move that is only imagined has no effect. What shows on the screen is tested in tests/suite/boules/previews.rs.

test("a preview changes nothing, is silent, and gives what the click will", function()
  local game = play()
  local seen = game:module("boules_previews").preview_twice_then_play()
  expect(seen.previewed, { seen.played, seen.played })
  expect(seen.balls, 1)
  expect(seen.rolls, 1)
  game:wait(0.1)
  expect(game:printed(), "rolled\ntimer\n")
  expect(game:sounds(), { "pop" })
end)

test("what a bot asks of its copies is as silent as what it plays on them", function()
  local game = play()
  game:module("boules_previews").think()
  expect(game:printed(), "")
end)
