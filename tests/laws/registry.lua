-- A registry by id, with a counter, and things that are also held by name or by a list that is made anew.
local next_id, by_id, alive = 0, {}, {}
local function new(kind)
  next_id = next_id + 1
  local thing = { id = next_id, kind = kind, x = math.random(800), reach = SETTING }
  by_id["e" .. thing.id] = thing
  table.insert(alive, thing)
  return thing
end
local decor = {}
local function scatter(count)
  for _ = 1, count do
    table.insert(decor, { x = math.random(800) })
  end
end

scatter(NUMBER)
-- MORE scatter(NUMBER)
local hero = new "hero"
for _ = 1, NUMBER do
  new "rat"
end
local cat = new "cat"
local secret = math.random(1000)

return {
  retune = function(value)
    for _, thing in pairs(by_id) do
      thing.reach = value
    end
    hero.reach, cat.reach = value, value
  end,
  update = function()
    local kept = {}
    for _, thing in ipairs(alive) do
      thing.x = (thing.x + thing.reach * RULE + thing.id) % 800
      if math.random(200) > 1 then
        table.insert(kept, thing)
      else
        by_id["e" .. thing.id] = nil
      end
    end
    alive = kept
  end,
  draw = function(y)
    gfx.text(secret .. " " .. hero.x .. " " .. cat.x, 0, y)
    for id = 1, next_id do
      local thing = by_id["e" .. id]
      if thing then gfx.rect(thing.x, y, #thing.kind, 5) end
    end
  end,
}
