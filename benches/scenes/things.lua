-- What both engines' scenes move about: the same things, at the same places.

local things = {}

--- How many of each kind a scene has, and the radius of its circles.
things.scenes = {
  ["circles-1000"] = { circle = 1000, radius = 4 },
  ["circles-10000"] = { circle = 10000, radius = 4 },
  ["discs-1000"] = { circle = 1000, radius = 40 },
  ["sprites-1000"] = { sprite = 1000 },
  ["sprites-10000"] = { sprite = 10000 },
  ["rects-lines"] = { rect = 5000, line = 5000 },
  texts = { text = 500 },
  interleaved = { circle = 2500, sprite = 2500, rect = 2500, line = 2500, text = 500, radius = 4 },
  garbage = { circle = 2000, radius = 4, garbage = true },
  sand = { sand = true },
  lights = { light = 50 },
  picture = { picture = true },
  one = { circle = 1, radius = 50 },
}

things.colors = { { 230, 159, 0 }, { 86, 180, 233 }, { 0, 158, 115 }, { 240, 228, 66 }, { 204, 121, 167 } }

local seed = 1

local function random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

--- The kinds take turns.
---@param scene table
---@return table[]
function things.make(scene)
  local all = {}
  for number = 1, 10000 do
    for _, kind in ipairs { "circle", "sprite", "rect", "line", "text", "light" } do
      local every = kind == "text" and scene.circle and 5 or 1
      if number % every == 0 and number <= every * (scene[kind] or 0) then
        local thing = { kind = kind, x = 800 * random(), y = 600 * random(), color = #all % #things.colors + 1 }
        thing.vx, thing.vy = 4 * random() - 2, 4 * random() - 2
        all[#all + 1] = thing
      end
    end
  end
  return all
end

---@param all table[]
---@param scene table
function things.move(all, scene)
  for index = 1, #all do
    local thing = all[index]
    local x, y = thing.x + thing.vx, thing.y + thing.vy
    thing.x, thing.y = x, y
    if x < 0 or x > 800 then thing.vx = -thing.vx end
    if y < 0 or y > 600 then thing.vy = -thing.vy end
    if scene.garbage then
      thing.trail = { { x = x, y = y }, { vx = thing.vx, vy = thing.vy }, "thing " .. math.floor(x * y) }
    end
  end
end

return things
