local x = 400
local vx = 300 -- en pixels par seconde

function update(dt)
  -- À toi.
end

function draw()
  gfx.circle(x, 300, 30, "tomato")
end

-- Le moteur l'appelle après chaque changement de ce fichier : la balle repart du milieu.
function reloaded()
  x = 400
end
