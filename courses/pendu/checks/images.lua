local SCRIPT = [[
local craie = require "pendu.variants.craie"
errors = 0
function draw() craie:draw_picture { errors = errors } end
]]
local game =
  play("picture", { files = { ["picture.lua"] = SCRIPT, ["picture.yaml"] = "window: { width: 420, height: 480 }" } })

local function pieces(errors)
  game:run("errors = ...", errors)
  return game:wait(1 / 60):shapes(nil, "ivory")
end

local function count(errors)
  expect(#pieces(errors), errors, {
    fr = ("Le nombre de formes de la couleur CRAIE, à %d erreurs :"):format(errors),
    en = ("The number of shapes in the colour CRAIE, at %d errors:"):format(errors),
  })
end

test({ fr = "la tête vient après la corde", en = "the head comes after the rope" }, function()
  count(1)
  count(2)
end, { "rough" })

test({ fr = "une forme de plus à chaque erreur", en = "one more shape for each error" }, function()
  for errors = 0, 7 do
    count(errors)
  end
end)

test({ fr = "sept formes différentes", en = "seven different shapes" }, function()
  local seen, different = {}, 0
  for _, shape in ipairs(pieces(7)) do
    local place =
      table.concat({ shape.x or shape.x1 or 0, shape.y or shape.y1 or 0, shape.x2 or 0, shape.y2 or 0 }, " ")
    different, seen[place] = different + (seen[place] and 0 or 1), shape.kind ~= "polygon"
  end
  expect(
    different,
    7,
    { fr = "Les formes qui ne sont pas à la même place :", en = "The shapes that are not in the same place:" }
  )
end, { "robust" })
