-- The hangman, drawn in chalk. The picture is 420 wide and 480 high.

local craie = variant { title = "Chalk" }

local CRAIE = "ivory"

-- Draws the first n pieces, from 0 to 7.
local function dessiner(n)
  if n >= 1 then gfx.line(280, 60, 280, 120, CRAIE, { width = 5 }) end
  -- Your turn: the head, the body, two arms and two legs.
end

function craie:draw_picture(round)
  gfx.rect(0, 0, 420, 480, "darkslategray", { radius = 10 })
  gfx.line(60, 440, 360, 440, "tan", { width = 10 })
  gfx.line(110, 440, 110, 60, "tan", { width = 10 })
  gfx.line(110, 60, 290, 60, "tan", { width = 10 })
  dessiner(round.errors)
end

return craie
