-- Layers, canvases, gradients, mirrors and emoji. Both back ends and the browser must give one picture of it.

local big, small = gfx.canvas(300, 200), gfx.canvas "assets/walker.aseprite"
function draw()
  gfx.rect(0, 0, 800, 600, "#ffd0a0", { gradient = "#204080" })
  gfx.rect(-200, 20, 500, 60, "red", { gradient = "transparent", direction = "right", radius = 20 })
  -- Each frame shows two pictures of it that no other frame shows.
  big:paint(function() gfx.clear "teal" gfx.text("Canevas 🎨", 10, 10, "white", { size = 40 }) end)
  gfx.image(big, 480, 20)
  big:paint(function() gfx.circle(150, 120, 60, "gold") end)
  gfx.image(big, 480, 240, { width = 110 })
  gfx.image(big, 620, 240, { width = 170, angle = 0.2 })
  gfx.image(small, 350, 20, { scale = 5, pixel_art = true })
  for index, blend in ipairs { "normal", "add", "multiply", "erase" } do
    gfx.layer({ blend = blend, opacity = 0.8 }, function()
      gfx.rect(110 * index - 90, 120, 70, 70, "#40c040")
      gfx.circle(110 * index - 30, 190, 30, "#ff40ffc0")
    end)
    gfx.layer({ blend = blend }, function() gfx.circle(110 * index - 50, 280, 50, "#ff8040", { gradient = "#0000ff40" }) end)
  end
  gfx.clip(20, 380, 400, 200, function()
    gfx.layer({ blend = "multiply" }, function()
      gfx.clear "#404060"
      gfx.layer({ blend = "add" }, function() gfx.circle(60, 420, 120, "gold", { gradient = "transparent" }) end)
      gfx.layer({ blend = "erase" }, function() gfx.text("Trou", 200, 440, "white", { size = 90, font = "bold" }) end)
    end)
  end)
  gfx.transform({ x = 620, y = 500, angle = 0.2, scale_x = -2, scale_y = 0.8 }, function()
    gfx.circle(0, 0, 70, "navy", { outline = 9 })
    gfx.rect(-30, 20, 60, 30, "white", { gradient = "red" })
    gfx.text("Miroir 🍎", 0, -30, "white", { align = "center", size = 24 })
    gfx.text("pixel", 0, 0, "lime", { align = "center", font = "pixel", size = 16 })
  end)
end
