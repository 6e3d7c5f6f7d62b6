-- Deux tirets commencent un commentaire, comme # en Python.

-- Le moteur appelle draw pour chaque image.
function draw()
  gfx.clear("skyblue")
  gfx.rect(0, 450, 800, 150, "forestgreen") -- x, y, largeur, hauteur, couleur
  -- À toi.
end
