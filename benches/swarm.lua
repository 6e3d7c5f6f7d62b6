-- An action game for the benchmark of rewinds: every one of its things moves, collides and is drawn at each step.
local COUNT = tonumber(arg[1]) or 7000
local CELL = 40

local things = {}

local function spawn()
  local angle = math.random() * 2 * math.pi
  things[{ x = math.random(800), y = math.random(600), vx = 90 * math.cos(angle), vy = 90 * math.sin(angle) }] = true
end

function init()
  for _ = 1, COUNT do
    spawn()
  end
end

function update(dt)
  local last_in_cell, lost = {}, 0
  for thing in pairs(things) do
    thing.x = (thing.x + thing.vx * dt) % 800
    thing.y = (thing.y + thing.vy * dt) % 600
    local cell = thing.x // CELL * 100 + thing.y // CELL
    local other = last_in_cell[cell]
    if other and geom.gap(thing, other) < 1 then
      things[thing] = nil
      lost = lost + 1
    end
    last_in_cell[cell] = thing
  end
  for _ = 1, lost do
    spawn()
  end
end

function draw()
  for thing in pairs(things) do
    gfx.circle(thing.x, thing.y, 3, "orange")
  end
end
