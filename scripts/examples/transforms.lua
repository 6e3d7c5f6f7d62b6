-- gfx.transform moves, turns and scales all that is drawn inside it. One inside another makes a moon.

local function planet()
  gfx.circle(0, 0, 26, "skyblue")
  gfx.transform({ angle = timer.now() * 3 }, function()
    gfx.circle(60, 0, 9, "lightgray")
  end)
end

function draw()
  gfx.clear "#0b0e1c"
  gfx.transform({ x = 400, y = 300, angle = timer.now() / 2 }, function()
    gfx.rect(-45, -45, 90, 90, "darkorange", { radius = 12 })
    gfx.text({ fr = "Soleil", en = "Sun" }, 0, 0, "black", { align = "center", valign = "middle", font = "bold" })
    gfx.transform({ x = 210 }, planet)
    gfx.transform({ x = -120, scale = 0.5 }, planet)
  end)
end
