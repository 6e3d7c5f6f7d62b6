-- The pyramid in LÖVE's Box2D, never asleep: love benches/stack STEPS. It reads each box's place, as drawing would.

-- Under another name, or the type checker would take this for the program of benches/scenes/.
local callbacks = love --[[@as table]]

function callbacks.load()
  love.physics.setMeter(50)
  local world, bodies, top = love.physics.newWorld(0, 900, false), {}, 0
  local function add(x, y, width, height, kind)
    local body = love.physics.newBody(world, x, y, kind)
    love.physics.newFixture(body, love.physics.newRectangleShape(width, height)):setFriction(0.5)
    return body
  end
  add(500, 1020, 3000, 40, "static")
  for index, box in ipairs(require "boxes") do
    bodies[index] = add(box.x, box.y, 20, 20, "dynamic")
  end
  for _ = 1, tonumber(arg[2]) do
    world:update(1 / 60)
    for _, body in ipairs(bodies) do
      top = select(2, body:getPosition()) + 0 * body:getAngle()
    end
  end
  print(top)
  love.event.quit()
end
