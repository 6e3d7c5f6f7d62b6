local disque = { x = 400, y = 300, rayon = 40 }
local score = 0

-- Renvoie la distance entre deux points.
function distance(x1, y1, x2, y2)
  -- À toi.
end

-- Le moteur l'appelle à chaque clic.
function mouse_pressed(x, y)
  -- À toi.
end

function draw()
  gfx.circle(disque.x, disque.y, disque.rayon, "orange")
  gfx.text("Score : " .. score, 20, 20, "white", { size = 32 })
end
