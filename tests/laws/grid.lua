-- A world that knows its items as keys, as collision libraries do, and keeps them in weak cells.
local World = {}
World.__index = World
function World.new()
  return setmetatable({ rects = {}, cells = setmetatable({}, { __mode = "k" }) }, World)
end
function World:add(item, x)
  self.rects[item] = { x = x, width = SETTING }
  self.cells[item] = { x // 64 }
  return item
end
function World:move(item)
  local rect = self.rects[item]
  rect.x = (rect.x + RULE) % 800
  self.cells[item] = { rect.x // 64 }
end

local world = World.new()
-- MORE World.new():add({}, math.random(9))
local player = world:add({ name = "player" }, 0)
for _ = 1, NUMBER do
  world:add({ name = "coin" }, math.random(100))
end

return {
  retune = function(value)
    for _, rect in pairs(world.rects) do
      rect.width = value
    end
  end,
  update = function()
    world:move(player)
    for item, rect in pairs(world.rects) do
      if item ~= player and rect.x == world.rects[player].x then world.rects[item] = nil end
    end
  end,
  draw = function(y)
    for item, rect in pairs(world.rects) do
      gfx.rect(rect.x, y + world.cells[item][1], rect.width, #item.name)
    end
  end,
}
