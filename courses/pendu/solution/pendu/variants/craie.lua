-- The hangman, drawn in chalk. The picture is 420 wide and 480 high.

local craie = variant { title = "Chalk" }

local CRAIE = "ivory"

-- Draws the first n pieces, from 0 to 7.
local function dessiner(n)
  if n >= 1 then gfx.line(280, 60, 280, 120, CRAIE, { width = 5 }) end
  if n >= 2 then gfx.circle(280, 160, 40, CRAIE, { outline = 5 }) end
  if n >= 3 then gfx.line(280, 200, 280, 310, CRAIE, { width = 5 }) end
  if n >= 4 then gfx.line(280, 220, 225, 270, CRAIE, { width = 5 }) end
  if n >= 5 then gfx.line(280, 220, 335, 270, CRAIE, { width = 5 }) end
  if n >= 6 then gfx.line(280, 310, 230, 390, CRAIE, { width = 5 }) end
  if n >= 7 then gfx.line(280, 310, 330, 390, CRAIE, { width = 5 }) end
end

function craie:draw_picture(round)
  gfx.rect(0, 0, 420, 480, "darkslategray", { radius = 10 })
  gfx.line(60, 440, 360, 440, "tan", { width = 10 })
  gfx.line(110, 440, 110, 60, "tan", { width = 10 })
  gfx.line(110, 60, 290, 60, "tan", { width = 10 })
  dessiner(round.errors)
end

return craie
