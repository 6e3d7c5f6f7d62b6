-- A set keyed by objects, where the order of `pairs` decides who gets which random number.
local crowd, speed = {}, SETTING
-- MORE local _ = { [{}] = math.random(9) }
for id = 1, NUMBER do
  crowd[{ id = id, x = math.random(800) }] = true
end

return {
  retune = function(value)
    speed = value
  end,
  update = function()
    for one in pairs(crowd) do
      one.x = (one.x + math.random(speed)) % 800
      if math.random(60) == 1 then crowd[one] = nil end
    end
    if math.random(4) == 1 then crowd[{ id = 0, x = 0 }] = true end
  end,
  draw = function(y)
    for one in pairs(crowd) do
      gfx.circle(one.x, y, 3 + one.id % 5 + RULE)
    end
  end,
}
