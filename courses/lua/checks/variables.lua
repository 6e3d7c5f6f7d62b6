local game = play "lua/ex2"

local function head_at(x, y)
  game:run("x, y = ...", x, y)
  local head = nil
  for _, disc in ipairs(game:wait(1 / 60):shapes("circle", "white")) do
    if disc.radius ~= 80 and (not head or disc.radius == 50) then head = disc end
  end
  expect(head, { x = x, y = y - 120, radius = 50 }, {
    fr = ("La tête, quand x vaut %d et y %d :"):format(x, y),
    en = ("The head, when x is %d and y is %d:"):format(x, y),
  })
end

test({ fr = "il a une tête", en = "it has a head" }, function()
  head_at(400, 400)
end, { "rough" })

test({ fr = "elle suit x et y", en = "it follows x and y" }, function()
  head_at(150, 500)
end)
