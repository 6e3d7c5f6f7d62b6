-- Canvases that are painted while the files load and in play, read back, copied, and drawn in layers.
local ground, trail, sum, cells = gfx.canvas(40, 30), gfx.canvas(70, 70), 0, {}
local stamp = gfx.canvas "assets/walker.aseprite"

ground:paint(function()
  gfx.rect(0, 0, 40, 30, "green", { gradient = "navy" })
  gfx.text("é🍎", NUMBER, 0)
end)
for _ = 1, NUMBER do
  ground:set(math.random(40), math.random(30), "gold")
end

return {
  key = function()
    ground = gfx.canvas(ground)
    cells[math.random(256)] = math.random(2)
    stamp:fill(cells, { "red", "#00ff0080" })
  end,
  update = function()
    trail:set(math.random(70), math.random(70), "white")
    if math.random(4) == 1 then
      trail:paint(function()
        gfx.layer({ blend = "erase", opacity = 0.2 }, gfx.clear)
        gfx.image(ground, math.random(50), math.random(50), { angle = timer.now(), width = 9 + RULE })
        gfx.polygon({ 3, 5, math.random(70), 60, 40, math.random(9) }, "#ff800080")
      end)
    end
    for x = 0, 69, 7 do
      local red, green, blue, opacity = trail:get(x, 35)
      sum = (sum * 31 + red + 2 * green + 3 * blue + opacity) % 1000003
    end
  end,
  draw = function(y)
    gfx.text(sum, 0, y)
    gfx.layer({ blend = "add" }, function()
      gfx.image(stamp, 100, y)
      gfx.image("assets/walker.aseprite", 130, y, { animation = "walk" })
      if sum % 3 == 0 then gfx.image(trail, 160, y) end
    end)
  end,
}
