-- Le pendu, dessiné à la craie. L'image fait 420 de large et 480 de haut.

local craie = variant { title = "Craie" }

local CRAIE = "ivory"

-- Dessine les n premières pièces, de 0 à 7.
local function dessiner(n)
  if n >= 1 then gfx.line(280, 60, 280, 120, CRAIE, { width = 5 }) end
  -- À toi : la tête, le corps, deux bras et deux jambes.
end

function craie:draw_picture(round)
  gfx.rect(0, 0, 420, 480, "darkslategray", { radius = 10 })
  gfx.line(60, 440, 360, 440, "tan", { width = 10 })
  gfx.line(110, 440, 110, 60, "tan", { width = 10 })
  gfx.line(110, 60, 290, 60, "tan", { width = 10 })
  dessiner(round.errors)
end

return craie
