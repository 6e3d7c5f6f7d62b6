-- Renvoie la couleur d'une température.
function zone(temperature)
  -- À toi.
end

function draw()
  local x = input.mouse()
  local temperature = math.floor(x / 20)
  gfx.rect(0, 260, x, 80, zone(temperature) or "gray")
  gfx.text(temperature .. " °C", 400, 160, "white", { size = 48, align = "center" })
end
