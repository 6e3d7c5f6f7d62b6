-- Works out a whole throw at once: the ball lands, rolls, and knocks whatever is in its way.

local physics = require "engine.physics"

local throw = {}

local STEP = 1 / 60
local GRAVEL = 620 -- pixels a second that a rolling ball loses each second
local BOUNCE, WALL_BOUNCE = 0.75, 0.5
local MOST_STEPS = 300
local MOST_IGNORED = 32

---@class Throw
---@field start Point # where the player stands
---@field landing Point
---@field steps integer # how long the rolling lasts
---@field moves table<table, Point[]> # for each thing that moved: where it was at each step, if filmed, and last where it stopped
---@field knocks { step: integer, speed: number, things: table[], x: number, y: number }[]

local function speed_of(body)
  return math.sqrt(body.vx ^ 2 + body.vy ^ 2)
end

-- How far a circle is from what other variants have put on the board.
local function room(match, x, y, radius)
  return (match:call("room", math.huge, { x = x, y = y, radius = radius, owner = match.current }))
end

local function is_free(match, things, circle)
  for _, thing in ipairs(things) do
    if geom.overlaps(circle, thing) then return false end
  end
  return room(match, circle.x, circle.y, circle.radius) >= 0
end

-- The ball flies over everything, and lands `roll` short of its aim: or shorter still, if that spot is taken.
local function find_landing(match, things, ball, start, roll)
  local distance = geom.gap({ x = ball.x, y = ball.y }, start)
  local dx, dy = (ball.x - start.x) / distance, (ball.y - start.y) / distance
  local back = math.min(roll, distance)
  while true do
    local spot = { x = ball.x - back * dx, y = ball.y - back * dy, radius = ball.radius }
    if is_free(match, things, spot) or back > distance + 2 * ball.radius then
      -- The speed that the gravel uses up over that length, step by step.
      local speed = math.sqrt((GRAVEL * STEP / 2) ^ 2 + 2 * GRAVEL * back) - GRAVEL * STEP / 2
      return spot, speed * dx, speed * dy
    end
    back = back + 8
  end
end

-- Things that overlap already, as allies may, slide out of each other.
local function add_body(world, thing, x, y)
  local body = world:add { x = x, y = y, radius = math.max(1, thing.radius) }
  body.thing, body.bounce, body.friction = thing, BOUNCE, 0
  body.group, body.ignores = tostring(#world.bodies), {}
  for index = 2, #world.bodies - 1 do
    local other = world.bodies[index]
    if geom.gap(thing, other.thing) < -0.01 and #body.ignores < MOST_IGNORED then table.insert(body.ignores, other.group) end
  end
  return body
end

-- A thing only joins the world once a moving one is near. A bot tries hundreds of throws, and most touch little.
local function wake_neighbours(world, body, waiting)
  local x, y, reach = body.x, body.y, body.radius + 2 * speed_of(body) * STEP + 2
  for index = #waiting, 1, -1 do
    local thing = waiting[index]
    local dx, dy, near = thing.x - x, thing.y - y, reach + thing.radius
    if dx * dx + dy * dy < near * near then add_body(world, table.remove(waiting, index), thing.x, thing.y) end
  end
end

-- An obstacle of any shape faces the way in which the room grows fastest.
local function bounce_off_obstacles(match, body)
  local here = room(match, body.x, body.y, body.radius)
  if here >= 0 then return end
  local right, down = room(match, body.x + 0.01, body.y, body.radius), room(match, body.x, body.y + 0.01, body.radius)
  local angle = math.atan(down - here, right - here)
  local nx, ny = math.cos(angle), math.sin(angle)
  local out = math.min(-here, speed_of(body) * STEP) + 0.01
  local kick = (1 + WALL_BOUNCE) * math.max(0, -(body.vx * nx + body.vy * ny))
  body.x, body.y, body.vx, body.vy = body.x + out * nx, body.y + out * ny, body.vx + kick * nx, body.vy + kick * ny
end

local function slow_down(body)
  local speed = speed_of(body)
  local share = math.max(0, speed - GRAVEL * STEP) / speed
  body.vx, body.vy = body.vx * share, body.vy * share
end

local function is_moving(body)
  return body.vx ~= 0 or body.vy ~= 0
end

-- Returns whether anything still moves.
local function advance(match, world, waiting)
  for _, body in ipairs(world.bodies) do
    if is_moving(body) then wake_neighbours(world, body, waiting) end
  end
  local first = world.bodies[1]
  if world.bodies[2] then
    world:step(STEP)
  else
    first.x, first.y = first.x + first.vx * STEP, first.y + first.vy * STEP
  end
  local any = false
  for _, body in ipairs(world.bodies) do
    if is_moving(body) then
      bounce_off_obstacles(match, body)
      slow_down(body)
      any = any or is_moving(body)
    end
  end
  return any
end

-- Notes where each body is. One that has only just joined has been there all along.
local function film(world, step)
  for _, body in ipairs(world.bodies) do
    body.track = body.track or {}
    for earlier = #body.track + 1, step - 1 do
      body.track[earlier] = body.track[1] or { x = body.thing.x, y = body.thing.y }
    end
    body.track[step] = { x = body.x, y = body.y }
  end
end

--- Throws `ball` so that it would stop where it now is. It changes nothing.
---@param match Match
---@param ball Circle
---@param things Circle[] # all else that can be knocked
---@param roll number
---@param is_filmed boolean
---@return Throw
function throw.simulate(match, ball, things, roll, is_filmed)
  local start = { x = match.board.width / 2, y = match.board.height + ball.radius + 1 }
  local landing, vx, vy = find_landing(match, things, ball, start, roll)
  local result = { start = start, landing = landing, steps = 0, moves = {}, knocks = {} }

  local world, waiting = physics.world(), table.move(things, 1, #things, 1, {})
  local thrown = add_body(world, ball, landing.x, landing.y)
  thrown.vx, thrown.vy = vx, vy
  function world.on_touch(_, a, b, hit)
    local knock = { step = result.steps, speed = hit.speed, things = { a.thing, b.thing }, x = hit.x, y = hit.y }
    table.insert(result.knocks, knock)
  end

  repeat
    result.steps = result.steps + 1
    local goes_on = advance(match, world, waiting)
    if is_filmed then film(world, result.steps) end
  until not goes_on or result.steps == MOST_STEPS

  for _, body in ipairs(world.bodies) do
    local thing, track = body.thing, body.track or {}
    local has_moved = math.abs(body.x - thing.x) + math.abs(body.y - thing.y) > 0.1
    if has_moved or body == thrown then
      local stop = has_moved and body or thing
      table.insert(track, { x = stop.x, y = stop.y })
      result.moves[thing] = track
    end
  end
  return result
end

return throw
