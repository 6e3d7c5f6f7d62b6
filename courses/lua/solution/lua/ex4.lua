-- Returns the colour of a temperature.
function zone(temperature)
  if temperature < 10 then
    return "blue"
  elseif temperature >= 30 then
    return "red"
  else
    return "green"
  end
end

function draw()
  local x = input.mouse()
  local temperature = math.floor(x / 20)
  gfx.rect(0, 260, x, 80, zone(temperature) or "gray")
  gfx.text(temperature .. " °C", 400, 160, "white", { size = 48, align = "center" })
end
