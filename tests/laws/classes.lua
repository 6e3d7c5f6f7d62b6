-- Classes with inheritance, and a registry keyed by what `tostring` says.
local Thing = {}
Thing.__index = Thing
local Walker = setmetatable({ pace = SETTING }, Thing)
Walker.__index = Walker
local registry = {}

function Thing.new(class, x)
  local self = setmetatable({ x = x }, class)
  registry[tostring(self)] = self
  return self
end
function Thing:move() end
-- MORE function Thing:rest() end local _ = setmetatable({}, Thing)
function Walker:move()
  self.x = (self.x + self.pace * RULE) % 800
end
for index = 1, NUMBER do
  Thing.new(index % 2 == 0 and Thing or Walker, index * 20)
end

return {
  retune = function(value)
    Walker.pace = value
  end,
  update = function()
    for _, thing in pairs(registry) do
      thing:move()
    end
  end,
  click = function(x)
    registry[next(registry)] = nil
    Walker:new(x)
  end,
  draw = function(y)
    gfx.text(next(registry) .. tostring(math.floor) .. ("%p"):format(print), 0, y)
    for _, thing in pairs(registry) do
      gfx.rect(thing.x, y, 5, 5)
    end
  end,
}
