-- Returns the colour of a temperature.
function zone(temperature)
  -- Your turn.
end

function draw()
  local x = input.mouse()
  local temperature = math.floor(x / 20)
  gfx.rect(0, 260, x, 80, zone(temperature) or "gray")
  gfx.text(temperature .. " °C", 400, 160, "white", { size = 48, align = "center" })
end
