local matches = require "checks.matches"

local function random_moves()
  local moves = {}
  for index = 1, 30 do
    moves[index] = { math.random(800), math.random(800) }
  end
  return moves
end

local function summary(variants, moves)
  local outcomes, points, areas = matches.play({ variants = variants }, moves)
  local words = { points[1], points[2], areas[1], areas[2] }
  for _, outcome in ipairs(outcomes) do
    table.insert(words, outcome.kind .. outcome.player)
  end
  return table.concat(words, " ")
end

test({ fr = "elle change le cours d'une partie", en = "it changes how a match goes" }, function()
  local differs = false
  for _ = 1, 10 do
    local moves = random_moves()
    differs = differs or summary({ perso = true }, moves) ~= summary({}, moves)
  end
  expect(differs, true, {
    fr = "Une partie au hasard finit-elle autrement avec ta variante ?",
    en = "Does a random match end otherwise with your variant?",
  })
end, { "rough" })

test({ fr = "elle a une description", en = "it has a description" }, function()
  local about = play():run "tr(require('boules.game').variants.perso.about or '')"
  expect(about ~= "", true, { fr = "Le champ about est-il rempli ?", en = "Is the field about filled in?" })
end)

test({ fr = "elle tient avec Dynamique et Obstacles", en = "it holds with Growth and Obstacles" }, function()
  for _ = 1, 5 do
    summary({ perso = true }, random_moves())
    summary({ perso = true, dynamique = true, obstacles = true }, random_moves())
  end
end, { "robust" })
