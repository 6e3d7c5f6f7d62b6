-- A canvas keeps what is painted on it, and is drawn like an image: here twice.

local paper = gfx.canvas(800, 600)
local last_x, last_y = 0, 0

paper:paint(function()
  gfx.rect(0, 0, 800, 400, "#5aa9e6", { gradient = "#fde9c9" })
  gfx.rect(0, 400, 800, 200, "#6ab04c", { gradient = "#27632a" })
  gfx.circle(150, 120, 60, "gold")
end)

function mouse_pressed(x, y)
  last_x, last_y = x, y
end

function update()
  local x, y = input.mouse()
  if input.mouse_down() or input.mouse_pressed() then
    paper:paint(function()
      gfx.line(last_x, last_y, x, y, "crimson", { width = 12 })
    end)
  end
  last_x, last_y = x, y
end

function draw()
  gfx.image(paper, 0, 0)
  gfx.rect(616, 16, 168, 128, "white")
  gfx.image(paper, 620, 20, { width = 160 })
  local red, green, blue = paper:get(input.mouse())
  gfx.circle(40, 560, 18, gfx.rgb(red, green, blue))
  gfx.circle(40, 560, 20, "white", { outline = 2 })
  gfx.text({ fr = "Dessine avec la souris", en = "Draw with the mouse" }, 72, 548)
end
