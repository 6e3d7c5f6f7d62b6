local function x_after(seconds)
  local ball = play("lua/ex7"):wait(seconds):shapes("circle")[1]
  return ball and ball.x
end

local function is_near(seconds, x)
  local got = x_after(seconds)
  expect(got and math.abs(got - x) < 25 and x or got, x, {
    fr = ("La place de la balle après %g s, à peu près :"):format(seconds),
    en = ("Roughly where the ball is after %g s:"):format(seconds),
  })
end

test({ fr = "la balle avance de 300 par seconde", en = "the ball moves 300 a second" }, function()
  is_near(1, 700)
end, { "rough" })

test({ fr = "elle rebondit à droite", en = "it bounces on the right" }, function()
  is_near(2, 540)
end)

test({ fr = "puis à gauche", en = "then on the left" }, function()
  is_near(5, 420)
end, { "robust" })
