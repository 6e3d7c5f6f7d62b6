local function score(game)
  return game:run "score"
end

test({ fr = "la distance entre deux points", en = "the distance between two points" }, function()
  local own = play("lua/ex8"):module()
  expect(own.distance(0, 0, 3, 4), 5)
  expect(own.distance(20, 7, 8, 2), 13)
end, { "rough" })

test({ fr = "un clic à côté ne compte pas", en = "a click beside it does not count" }, function()
  local game = play("lua/ex8"):click(435, 335):click(350, 300)
  expect(
    score(game),
    0,
    { fr = "Le score après deux clics à côté :", en = "The score after two clicks beside it:" }
  )
  expect(
    score(game:click(425, 325)),
    1,
    { fr = "Le score après un clic dedans :", en = "The score after a click inside:" }
  )
end)

test({ fr = "vingt clics, et le disque reste en vue", en = "twenty clicks, and the disc stays in sight" }, function()
  local game, places = play "lua/ex8", {}
  for _ = 1, 20 do
    local disc = game:shapes("circle")[1] or { x = -1, y = -1 }
    local is_in_sight = geom.contains({ x = 0, y = 0, width = 800, height = 600 }, disc.x, disc.y)
    expect(
      is_in_sight,
      true,
      { fr = "Le centre du disque est-il dans la fenêtre ?", en = "Is the disc's centre in the window?" }
    )
    places[disc.x .. " " .. disc.y] = true
    game:click(disc.x, disc.y)
  end
  expect(score(game), 20, { fr = "Le score après vingt clics :", en = "The score after twenty clicks:" })
  expect(
    #require("engine.data").keys(places) > 10,
    true,
    { fr = "Le disque change-t-il de place ?", en = "Does the disc move?" }
  )
end, { "robust" })
