-- Bodies that fall, roll, stack and knock each other about. docs/physics.md is the guide.
--
-- A world is made of plain Lua values, so it is copied, rewound and reloaded like any other table. Each step hands
-- its bodies to the solver in `src/physics/`, and writes back those that have moved. `physics/` holds the workings.

local callbacks = require "engine.physics.callbacks"
local checks = require "engine.physics.checks"
local common = require "engine.common"
local drawing = require "engine.physics.drawing"
local saving = require "engine.physics.saving"

local physics = {}

local STEP = 1 / 60
-- How the solver packs each body that has moved: its place in the list, its id, x, y, angle, vx, vy and spin.
local MOVE = "I4I4ffffff"
local MOVE_BYTES = string.packsize(MOVE)
local OPTIONS =
  text.split [[fixed driven sensor upright one_way mass friction bounce damping gravity_scale angle vx vy spin
  group ignores color on_touch on_leave]]

---@class PhysicsOptions
---@field gravity? number|Point

---@class BodyOptions
---@field fixed? boolean
---@field driven? boolean
---@field sensor? boolean
---@field upright? boolean
---@field one_way? boolean
---@field mass? number
---@field friction? number
---@field bounce? number
---@field damping? number
---@field gravity_scale? number
---@field angle? number
---@field vx? number
---@field vy? number
---@field spin? number
---@field group? string
---@field ignores? string|string[]
---@field color? Color
---@field on_touch? fun(body: RigidBody, other: RigidBody, hit: Touch)
---@field on_leave? fun(body: RigidBody, other: RigidBody)

---@class PinOptions
---@field at? Point
---@field motor? number
---@field strength? number
---@field min_angle? number
---@field max_angle? number
---@field color? Color

---@class RopeOptions
---@field from? Point
---@field to? Point
---@field length? number
---@field color? Color

---@class SpringOptions: RopeOptions
---@field frequency? number
---@field damping? number

---@class RayOptions
---@field distance? number
---@field ignores? string|string[]

---@class Touch: Point
---@field normal Point # of length 1, away from the other body; zero with a sensor
---@field speed? number # at which the two came together, in `on_touch`
---@field body? RigidBody # the other one, in `world:contacts`

---@class BodyHit: Hit
---@field body RigidBody

---@class RigidBody: Point
---@field angle number
---@field vx number
---@field vy number
---@field spin number
---@field mass number
---@field removed? boolean
---@field [string] any # its options, its shape, and fields of your own
local RigidBody = {}
RigidBody.__index = RigidBody

---@class Joint
---@field kind "pin"|"rope"|"spring"
---@field a RigidBody
---@field b? RigidBody # nil for the background
---@field removed? boolean
---@field [string] any # its options, and fields of your own
local Joint = {}
Joint.__index = Joint

---@class PhysicsWorld
---@field gravity number|Point
---@field bodies RigidBody[]
---@field joints Joint[]
---@field on_touch? fun(world: PhysicsWorld, a: RigidBody, b: RigidBody, hit: Touch)
---@field on_leave? fun(world: PhysicsWorld, a: RigidBody, b: RigidBody)
---@field package _past string[] # what the solver remembers: see `src/physics/past.rs`
---@field package _pending_touches? table[] # the touches of this step whose callbacks are still to come
local PhysicsWorld = {}
PhysicsWorld.__index = PhysicsWorld

local DECLARED = sys.annotated "engine.physics"

-- A method's arguments are checked against its comment, as a function's are.
local function check(name, ...)
  sys.check(DECLARED[name], ...)
end

local function copy_options(thing, options)
  for name, value in pairs(options or {}) do
    thing[name] = value
  end
end

-- Worlds and bodies ------------------------------------------------------------------------------

--- A world of bodies, empty at first. `gravity` pulls them down, in pixels a second gained each second: 900 feels
--- right. It may also be a point, for any direction. With none, the world is seen from above.
--- Example:
--- local world = require("engine.physics").world { gravity = 900 }
--- world:add({ x = 0, y = 580, width = 800, height = 20 }, { fixed = true })
--- world:add({ x = 400, y = 100, radius = 20 }, { bounce = 0.5 })
--- function update(dt) world:step(dt) end
--- function draw() world:draw() end
---@param options? PhysicsOptions
---@return PhysicsWorld
function physics.world(options)
  local gravity = options and options.gravity or 0
  return setmetatable({ gravity = gravity, bodies = {}, joints = {}, _past = {} }, PhysicsWorld)
end

--- Adds a body in the shape of a circle, a rectangle or a list of points. The body's `x` and `y` are its centre. They
--- can be read and written at any time, as can all its options. An option may also be a field of the shape.
--- Example:
--- local world = require("engine.physics").world()
--- local crate = world:add({ x = 0, y = 0, width = 40, height = 40 }, { friction = 0.8 })
--- print(crate.x) --> 20.0
---@param shape Circle|Rect|Point[]|number[]|table
---@param options? BodyOptions
---@return RigidBody
function PhysicsWorld:add(shape, options)
  checks.refuse_list_of_shapes(shape)
  local body = sys.new_body(shape, #self.bodies)
  if options ~= nil then check("PhysicsWorld:add", shape, options) end
  body.angle, body.vx, body.vy, body.spin = 0, 0, 0, 0
  body.friction = 0.5
  body.bounce = 0
  body.damping = 0
  -- A map's platform has `one_way`, and its turned rectangle an `angle`.
  for _, name in ipairs(OPTIONS) do
    if shape[name] ~= nil then body[name] = shape[name] end
  end
  copy_options(body, options)
  sys.check_body(body, "body")
  table.insert(self.bodies, setmetatable(body, RigidBody))
  return body
end

--- Takes out a joint, or a body with its joints, and sets its `removed`. Those that it touched get their `on_leave`.
--- Example:
--- local world = require("engine.physics").world()
--- world:remove(world:add { x = 0, y = 0, radius = 9 })
--- print(#world.bodies) --> 0
---@param thing RigidBody|Joint
function PhysicsWorld:remove(thing)
  if type(thing) ~= "table" then sys.check_body(thing, "world:remove: body") end
  if getmetatable(thing) == Joint then
    table.remove(self.joints, checks.place_in(self.joints, "world:remove", thing))
    thing.removed = true
    return
  end
  local place = checks.place_in(self.bodies, "world:remove", thing)
  local contacts = self:contacts(thing --[[@as RigidBody]])
  table.remove(self.bodies, place)
  thing.removed = true
  for index = #self.joints, 1, -1 do
    local joint = self.joints[index]
    if joint.a == thing or joint.b == thing then
      table.remove(self.joints, index)
      joint.removed = true
    end
  end
  callbacks.after_removal(self, thing, contacts)
end

-- No push, however hard, leaves a body with a speed that the next step would refuse.
local function bounded(number)
  return common.clamp(number, -1e9, 1e9)
end

--- Gives a body a kick: its speed changes by `dx`, `dy` divided by its mass. Given a point `at` that is not its centre,
--- it turns too. For a steady force, push at each step by that force times `dt`.
--- Example:
--- local ball = require("engine.physics").world():add({ x = 0, y = 0, radius = 9 }, { mass = 2 })
--- ball:push(100, 0)
--- print(ball.vx) --> 50.0
---@param dx number
---@param dy number
---@param at? Point
function RigidBody:push(dx, dy, at)
  check("RigidBody:push", dx, dy, at)
  checks.refuse_removed("body:push", self)
  if self.fixed or self.driven then return end
  local inertia_per_mass = sys.check_body(self, "body")
  local inertia = inertia_per_mass * self.mass
  dx, dy = bounded(dx), bounded(dy)
  if at and not self.upright then
    local x, y = sys.point(at, "RigidBody:push", 3)
    self.spin = bounded(self.spin + (bounded(x - self.x) * dy - bounded(y - self.y) * dx) / inertia)
  end
  self.vx, self.vy = bounded(self.vx + dx / self.mass), bounded(self.vy + dy / self.mass)
end

-- Stepping ---------------------------------------------------------------------------------------

-- One step of the solver. It also gives up to two strings to add to the world's past.
local function advance(world, dt)
  local moves, events, starts_again, first, second = sys.step_world(world, world._past, dt, callbacks.exist(world))
  if starts_again then world._past = {} end
  world._past[#world._past + 1] = first
  world._past[#world._past + 1] = second

  local bodies = world.bodies
  local unpack = string.unpack
  for start = 1, #moves, MOVE_BYTES do
    local place, id, x, y, angle, vx, vy, spin = unpack(MOVE, moves, start)
    local body = bodies[place]
    body._id, body.x, body.y, body.angle, body.vx, body.vy, body.spin = id, x, y, angle, vx, vy, spin
  end
  if events and events[1] then callbacks.after_step(world, events) end
end

--- Lets `dt` seconds pass, or a sixtieth: the bodies move, then `on_touch` and `on_leave` are called.
--- Example:
--- local world = require("engine.physics").world { gravity = 900 }
--- local ball = world:add { x = 0, y = 0, radius = 9 }
--- world:step(1)
--- print(math.floor(ball.vy + 0.5)) --> 900
---@param dt? number
function PhysicsWorld:step(dt)
  if dt == nil then dt = STEP end
  check("PhysicsWorld:step", dt)
  if dt < 0 or dt > 600 then
    sys.fail {
      fr = ("world:step : dt va de 0 à 600 secondes, et non %g."):format(dt),
      en = ("world:step: dt is from 0 to 600 seconds, not %g."):format(dt),
    }
  end
  -- A long step is cut up, so that it gives what as many short ones would.
  local count = math.ceil(dt / STEP - 1e-3)
  for _ = 1, count do
    advance(self, dt / count)
  end
end

-- Looking ----------------------------------------------------------------------------------------

--- What a body touched during the last step. Each contact has the other `body`, a point, and a `normal` away from
--- that body: so it stands on something if a `normal.y` is below -0.7.
--- Example:
--- local world = require("engine.physics").world { gravity = 900 }
--- world:add({ x = 0, y = 50, width = 99, height = 9 }, { fixed = true })
--- local ball = world:add { x = 50, y = 0, radius = 9 }
--- world:step(1)
--- print(world:contacts(ball)[1].normal.y) --> -1.0
---@param body RigidBody
---@return Touch[]
function PhysicsWorld:contacts(body)
  check("PhysicsWorld:contacts", body)
  checks.place_in(self.bodies, "world:contacts", body)
  local contacts = {}
  -- A body only gets its id at its first step.
  local hits = body._id and sys.touches(self._past, body._id)
  if not hits or not next(hits) then return contacts end
  for _, other in ipairs(self.bodies) do
    local hit = hits[other._id]
    if hit then
      hit.body = other
      table.insert(contacts, hit)
    end
  end
  return contacts
end

--- The first body that a ray meets within `distance`, or nil. The hit has that `body`, a point, a `distance` and a
--- `normal`. The ray goes through sensors, the groups that it `ignores`, and any body that it starts in.
--- Example:
--- local world = require("engine.physics").world()
--- world:add { x = 100, y = 0, radius = 10 }
--- print(world:ray({ x = 0, y = 0 }, { x = 1, y = 0 }).distance) --> 90.0
---@param from Point
---@param direction Point
---@param options? RayOptions
---@return BodyHit?
function PhysicsWorld:ray(from, direction, options)
  check("PhysicsWorld:ray", from, direction, options)
  sys.point(from, "PhysicsWorld:ray", 1)
  sys.point(direction, "PhysicsWorld:ray", 2)
  options = options or {}
  local place, hit = sys.cast_ray(self, from, direction, options.distance, options.ignores)
  if hit then hit.body = self.bodies[place] end
  return hit
end

--- The body at a point, or nil. Of several, the one that is drawn on top.
--- Example:
--- local world = require("engine.physics").world()
--- local ball = world:add { x = 100, y = 100, radius = 10 }
--- print(world:at(105, 100) == ball) --> true
---@param x number
---@param y number
---@return RigidBody?
function PhysicsWorld:at(x, y)
  check("PhysicsWorld:at", x, y)
  return self.bodies[sys.body_at(self, x, y)]
end

-- Joints -----------------------------------------------------------------------------------------

-- A point of the world as a body sees it: from its centre, before it is turned. With no body, as it is.
local function to_body(body, x, y)
  if not body then return x, y end
  local cos, sin = math.cos(body.angle), math.sin(body.angle)
  return cos * (x - body.x) + sin * (y - body.y), cos * (y - body.y) - sin * (x - body.x)
end

local function to_world(body, x, y)
  if not body then return x, y end
  local cos, sin = math.cos(body.angle), math.sin(body.angle)
  return body.x + cos * x - sin * y, body.y + sin * x + cos * y
end

-- A joint that has its bodies, and nothing else yet.
local function new_joint(world, kind, body, other, options)
  local name = "world:" .. kind
  check("PhysicsWorld:" .. kind, body, other, options)
  sys.point(other, "PhysicsWorld:" .. kind, 2)
  local joint = setmetatable({ kind = kind, a = body }, Joint)
  if getmetatable(other) == RigidBody then joint.b = other end
  checks.place_in(world.bodies, name, body)
  if joint.b then checks.place_in(world.bodies, name, other) end
  if body == other then
    sys.fail { fr = name .. " : il faut deux corps différents.", en = name .. ": it takes two different bodies." }
  end
  copy_options(joint, options)
  -- These are points of the world. `attach` keeps them as each body sees them.
  joint.at, joint.from, joint.to = nil, nil, nil
  return joint
end

local function attach(joint, from, to)
  joint.ax, joint.ay = to_body(joint.a, sys.point(from, "PhysicsWorld:" .. joint.kind, 3))
  joint.bx, joint.by = to_body(joint.b, sys.point(to, "PhysicsWorld:" .. joint.kind, 3))
end

local function add_joint(world, joint)
  sys.check_joint(joint, joint.kind)
  table.insert(world.joints, joint)
  return joint
end

-- A rope or a spring.
local function new_tie(world, kind, body, other, options)
  local joint = new_joint(world, kind, body, other, options)
  options = options or {}
  attach(joint, options.from or body, options.to or other)
  local x1, y1, x2, y2 = joint:ends()
  joint.length = joint.length or math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
  return joint
end

--- Pins a body to a point of the background, or to another body `at` a point, which is its own centre if not given.
--- It turns around the pin, between `min_angle` and `max_angle`. A `motor` turns it at that many radians a second.
--- Example:
--- local world = require("engine.physics").world()
--- local blade = world:add { x = 300, y = 290, width = 200, height = 20 }
--- world:pin(blade, { x = 400, y = 300 }, { motor = 2 })
---@param body RigidBody
---@param other RigidBody|Point
---@param options? PinOptions
---@return Joint
function PhysicsWorld:pin(body, other, options)
  local joint = new_joint(self, "pin", body, other, options)
  local at = other -- a point of the world, or another body
  if joint.b then at = body end
  if options and options.at then at = options.at end
  attach(joint, at, at)
  joint.rest_angle = body.angle
  if joint.b then joint.rest_angle = body.angle - joint.b.angle end
  return add_joint(self, joint)
end

--- Ties a body to a point of the background or to another body, so that they are at most `length` apart: as far as
--- now, if not given. It holds their centres, or the points `from` and `to`.
--- Example:
--- local world = require("engine.physics").world { gravity = 900 }
--- local ball = world:add { x = 500, y = 100, radius = 20 }
--- print(world:rope(ball, { x = 400, y = 100 }).length) --> 100.0
---@param body RigidBody
---@param other RigidBody|Point
---@param options? RopeOptions
---@return Joint
function PhysicsWorld:rope(body, other, options)
  return add_joint(self, new_tie(self, "rope", body, other, options))
end

--- Ties a body with a spring, which pulls and pushes it back to its `length`. It swings `frequency` times a second (2),
--- whatever the mass. With a `damping` (0.1) of 1, it comes back without swinging.
--- Example:
--- local world = require("engine.physics").world { gravity = 900 }
--- world:spring(world:add { x = 400, y = 300, radius = 20 }, { x = 400, y = 100 }, { frequency = 1 })
---@param body RigidBody
---@param other RigidBody|Point
---@param options? SpringOptions
---@return Joint
function PhysicsWorld:spring(body, other, options)
  local joint = new_tie(self, "spring", body, other, options)
  joint.frequency = joint.frequency or 2
  joint.damping = joint.damping or 0.1
  return add_joint(self, joint)
end

--- Where a joint's two ends are now: x and y of the first, then of the second.
--- Example:
--- local world = require("engine.physics").world()
--- local rope = world:rope(world:add { x = 5, y = 6, radius = 2 }, { x = 7, y = 8 })
--- print(rope:ends()) --> 5.0 6.0 7.0 8.0
---@return number, number, number, number
function Joint:ends()
  local x1, y1 = to_world(self.a, self.ax, self.ay)
  return x1, y1, to_world(self.b, self.bx, self.by)
end

-- Drawing ----------------------------------------------------------------------------------------

--- Draws a body in its `color`.
--- Example: require("engine.physics").world():add({ x = 400, y = 300, radius = 50 }, { color = "gold" }):draw()
function RigidBody:draw()
  drawing.body(self)
end

--- Draws all the bodies, then the joints.
--- Example: require("engine.physics").world():draw()
function PhysicsWorld:draw()
  for _, body in ipairs(self.bodies) do
    body:draw()
  end
  for _, joint in ipairs(self.joints) do
    drawing.joint(joint)
  end
end

-- Saving -----------------------------------------------------------------------------------------

--- The whole world as plain data, for `store.save`. Your own fields are in it, but no function.
--- Example: store.save("world", require("engine.physics").world():save())
---@return table
function PhysicsWorld:save()
  -- The brackets keep this call on the stack, so that an error can say that the colon is missing.
  return (saving.save(self))
end

--- The world that `world:save` gave. It goes on exactly as the saved one would have.
--- Example:
--- local physics = require "engine.physics"
--- print(physics.load(physics.world({ gravity = 900 }):save()).gravity) --> 900
---@param saved table
---@return PhysicsWorld
function physics.load(saved)
  local world = saving.load(saved)
  for place, body in ipairs(world.bodies) do
    sys.check_body(body, ("saved.bodies[%d]"):format(place))
    setmetatable(body, RigidBody)
  end
  for place, joint in ipairs(world.joints) do
    sys.check_joint(joint, ("saved.joints[%d]"):format(place))
    setmetatable(joint, Joint)
  end
  return setmetatable(world, PhysicsWorld)
end

return physics
