-- Turns a physics world into plain data, and back. Private.
--
-- A field may hold a body or a joint. It is saved as a *link*: `{ _body = 3 }` stands for the world's third body.

local data = require "engine.data"

local saving = {}

local FORMAT = 1

-- A deep copy with no function, in which links take the place of bodies and joints.
local function flattened(thing, links, copies)
  local copy = {}
  copies[thing] = copy
  for key, value in pairs(thing) do
    if type(value) == "table" then
      copy[key] = links[value] or copies[value] or flattened(value, links, copies)
    elseif type(value) ~= "function" then
      copy[key] = value
    end
  end
  return copy
end

---@param world table
---@return table
function saving.save(world)
  local links = {}
  local copies = {}
  for place, body in ipairs(world.bodies) do
    links[body] = { _body = place }
  end
  for place, joint in ipairs(world.joints) do
    links[joint] = { _joint = place }
  end
  local saved = flattened(world, links, copies)
  -- The world's own two lists must hold the real things, and not links.
  for _, list in ipairs { "bodies", "joints" } do
    for place, thing in ipairs(world[list]) do
      saved[list][place] = flattened(thing, links, copies)
    end
  end
  saved._pending_touches = nil
  saved.physics_format = FORMAT
  return saved
end

local function follow_links(thing, world, seen)
  seen[thing] = true
  for key, value in pairs(thing) do
    if type(value) == "table" and value._body then
      thing[key] = world.bodies[value._body]
    elseif type(value) == "table" and value._joint then
      thing[key] = world.joints[value._joint]
    elseif type(value) == "table" and not seen[value] then
      follow_links(value, world, seen)
    end
  end
end

--- The world that was saved, with its bodies and joints, but with none of their methods yet.
---@param saved table
---@return table
function saving.load(saved)
  if saved.physics_format ~= FORMAT or type(saved.bodies) ~= "table" or type(saved.joints) ~= "table" then
    sys.fail {
      fr = "physics.load : cette table ne vient pas de world:save, ou vient d'un moteur plus récent.",
      en = "physics.load: this table does not come from world:save, or comes from a newer engine.",
    }
  end
  local world = data.copy(saved)
  world.physics_format = nil
  if type(world._past) ~= "table" then world._past = {} end
  follow_links(world, world, {})
  return world
end

return saving
