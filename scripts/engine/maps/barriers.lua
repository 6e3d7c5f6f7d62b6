-- What is in the way in a map, for a moving body and for a physics world. Private: see `engine.tilemap`.

local layers = require "engine.maps.layers"

local barriers = {}

local TOLERANCE = 1e-6 -- pixels: how far a body may be inside a one-way platform and still stand on it
local THICKNESS = 2 -- pixels: of a line

--- The left, top, right and bottom of a circle or a rectangle, with a margin.
---@param shape Shape
---@param margin number
---@return number[]
function barriers.area(shape, margin)
  margin = margin + (shape.radius or 0)
  local right, bottom = shape.x + (shape.width or 0), shape.y + (shape.height or 0)
  return { shape.x - margin, shape.y - margin, right + margin, bottom + margin }
end

--- Calls `visit` with each object that is in the way, and how.
---@param map Map
---@param views LayerView[]
---@param visit fun(object: MapObject, barrier: "solid"|"one_way")
function barriers.each_object(map, views, visit)
  for _, view in ipairs(views) do
    if view.layer.objects then
      for _, object in ipairs(layers.objects(map, view)) do
        local barrier = layers.barrier(map, object, view)
        if barrier then visit(object, barrier) end
      end
    end
  end
end

-- Whether an object is a circle or an upright rectangle, which are the shapes that `geom` knows.
local function is_plain(object)
  if object.polygon or object.polyline or object.angle then return false end
  return (object.width or object.radius) ~= nil
end

-- The shapes that may stop a body in this move: the solid ones, then the one-way platforms.
local function obstacles(map, body, dt, drops)
  local area = barriers.area(body, math.max(math.abs(body.vx), math.abs(body.vy)) * dt)
  local views = layers.list(map)
  local tiles = {}
  local found = { solid = {}, one_way = {} }
  for _, view in ipairs(views) do
    if view.cells then layers.add_tiles(tiles, map, view, layers.block(map, view, area)) end
  end
  for _, tile in ipairs(tiles) do
    local barrier = getmetatable(tile).barrier
    if barrier then table.insert(found[barrier], tile) end
  end
  barriers.each_object(map, views, function(object, barrier)
    if is_plain(object) and object ~= body then table.insert(found[barrier], object) end
  end)
  if drops then return found.solid, {} end
  return found.solid, found.one_way
end

-- Moves a body along one axis, and says whether something has stopped it.
local function slide(body, axis, dx, dy, shapes)
  local goal = body[axis] + dx + dy
  local is_stopped = false
  for _, shape in ipairs(shapes) do
    local hit = geom.sweep(body, dx, dy, shape)
    if hit and math.abs(hit[axis] - body[axis]) <= math.abs(goal - body[axis]) then
      goal = hit[axis]
      is_stopped = true
    end
  end
  body[axis] = goal
  return is_stopped
end

---@param map Map
---@param body Body
---@param dt number
---@param drops? boolean # whether it falls through one-way platforms
---@return Sides
function barriers.move(map, body, dt, drops)
  local shapes, platforms = obstacles(map, body, dt, drops)
  local dx = body.vx * dt
  local dy = body.vy * dt
  local stopped = {}
  if slide(body, "x", dx, 0, shapes) then
    body.vx = 0
    stopped[dx < 0 and "left" or "right"] = true
  end
  local _, _, _, feet = table.unpack(barriers.area(body, 0))
  for _, platform in ipairs(platforms) do
    local _, top = table.unpack(barriers.area(platform, 0))
    if dy > 0 and feet <= top + TOLERANCE then table.insert(shapes, platform) end
  end
  if slide(body, "y", 0, dy, shapes) then
    body.vy = 0
    stopped[dy < 0 and "top" or "bottom"] = true
  end
  return stopped
end

--- A layer as the functions of `sys` take it, with a test for the tiles that are this sort of barrier.
---@param map Map
---@param view LayerView
---@param barrier "solid"|"one_way"
---@return table
function barriers.layer_for_sys(map, view, barrier)
  local describe = layers.format(map).describe
  local function wanted(kind)
    return layers.barrier(map, describe(map, kind), view) == barrier
  end
  return { cells = view.cells, changes = view.changes, wanted = wanted }
end

-- Layers that have the same offset are merged together.
local function add_tile_walls(walls, map, views, barrier)
  local groups = {}
  local group_at = {}
  for _, view in ipairs(views) do
    if view.cells then
      local place = (view.x + 0.0) .. " " .. (view.y + 0.0)
      if not group_at[place] then
        group_at[place] = { x = view.x, y = view.y, layers = {} }
        table.insert(groups, group_at[place])
      end
      table.insert(group_at[place].layers, barriers.layer_for_sys(map, view, barrier))
    end
  end
  local width, height = layers.format(map).tile_size(map)
  for _, group in ipairs(groups) do
    for _, block in ipairs(sys.merge_tiles(group.layers, layers.limits(map))) do
      local wall = layers.rect_of(block, width, height) --[[@as table]]
      wall.x, wall.y = group.x + wall.x, group.y + wall.y
      if barrier == "one_way" then wall.one_way = true end
      table.insert(walls, wall)
    end
  end
end

-- The corners of a rectangle, from its middle, its size and its angle.
local function corners(x, y, width, height, angle)
  local cos = math.cos(angle)
  local sin = math.sin(angle)
  local points = {}
  for index, sign in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } } do
    local across, down = sign[1] * width / 2, sign[2] * height / 2
    points[index] = { x = x + across * cos - down * sin, y = y + across * sin + down * cos }
  end
  return points
end

--- The shapes that an object is made of. A point has none, and a line has one for each of its segments.
---@param object MapObject
---@return table[]
function barriers.shapes_of(object)
  local shapes = {}
  local x = object.x
  local y = object.y
  if object.polygon then
    local points = {}
    for index, point in ipairs(object.polygon) do
      points[index] = { x = point.x, y = point.y }
    end
    if #points >= 3 then shapes[1] = points end
  elseif object.polyline then
    for index = 2, #object.polyline do
      local a, b = object.polyline[index - 1], object.polyline[index]
      local length = geom.gap(a, b)
      local angle = math.atan(b.y - a.y, b.x - a.x)
      if length > 0 then table.insert(shapes, corners((a.x + b.x) / 2, (a.y + b.y) / 2, length, THICKNESS, angle)) end
    end
  elseif object.radius then
    shapes[1] = { x = x, y = y, radius = object.radius }
  elseif object.width and object.width > 0 and object.height > 0 then
    local width, height = object.width, object.height
    shapes[1] = { x = x, y = y, width = width, height = height }
    if object.angle then shapes[1] = corners(x + width / 2, y + height / 2, width, height, object.angle) end
  end
  return shapes
end

---@param map Map
---@param name? string
---@return table[]
function barriers.walls(map, name)
  local views = layers.list(map, name)
  local walls = {}
  add_tile_walls(walls, map, views, "solid")
  add_tile_walls(walls, map, views, "one_way")
  barriers.each_object(map, views, function(object, barrier)
    for _, shape in ipairs(barriers.shapes_of(object)) do
      shape.one_way = barrier == "one_way" or nil
      table.insert(walls, shape)
    end
  end)
  return walls
end

return barriers
