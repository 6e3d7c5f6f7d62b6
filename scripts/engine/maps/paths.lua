-- Finds a way across a map, round what is solid. Private: see `Map:path`.

local barriers = require "engine.maps.barriers"
local layers = require "engine.maps.layers"

local paths = {}

local ORIGIN = { x = 0, y = 0 } -- a path is found among the cells of a layer that has no offset

-- A point is inside if a line from it to the right crosses an odd number of sides.
local function polygon_holds(points, x, y)
  local is_inside = false
  for index, a in ipairs(points) do
    local b = points[index % #points + 1]
    local spans_the_line = (a.y > y) ~= (b.y > y)
    if spans_the_line then
      local crossing_x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)
      if x < crossing_x then is_inside = not is_inside end
    end
  end
  return is_inside
end

local function overlaps_cell(shape, cell)
  local is_polygon = shape[1] ~= nil
  if not is_polygon then return geom.overlaps(shape, cell) end
  -- A side that only runs along the cell's edge leaves it free.
  local inner = { x = cell.x + 0.01, y = cell.y + 0.01, width = cell.width - 0.02, height = cell.height - 0.02 }
  for index, a in ipairs(shape) do
    if geom.overlaps(a, inner) or geom.segment(a, shape[index % #shape + 1], inner) then return true end
  end
  return polygon_holds(shape, inner.x, inner.y)
end

local function area_of_points(points)
  local left, top = math.huge, math.huge
  local right, bottom = -math.huge, -math.huge
  for _, point in ipairs(points) do
    left, top = math.min(left, point.x), math.min(top, point.y)
    right, bottom = math.max(right, point.x), math.max(bottom, point.y)
  end
  return { left, top, right, bottom }
end

-- Adds to a list the cells that a shape overlaps.
local function add_cells(cells, map, shape)
  local width, height = layers.format(map).tile_size(map)
  local is_polygon = shape[1] ~= nil
  local area
  if is_polygon then
    area = area_of_points(shape)
  else
    area = barriers.area(shape, 0)
  end
  local first_column, first_row, last_column, last_row = table.unpack(layers.block(map, ORIGIN, area))
  for row = math.floor(first_row), last_row do
    for column = math.floor(first_column), last_column do
      local cell = { x = (column - 1) * width, y = (row - 1) * height, width = width, height = height }
      if overlaps_cell(shape, cell) then table.insert(cells, { column, row }) end
    end
  end
end

local function cell_of_middle(map, shape)
  local left, top, right, bottom = table.unpack(barriers.area(shape, 0))
  return layers.cell(map, ORIGIN, (left + right) / 2, (top + bottom) / 2)
end

-- An infinite map has no edge. The search gets its tiles, both ends, and a free cell all round them.
local function widen(block, ends)
  for axis = 1, 2 do
    block[axis] = math.min(block[axis], ends[axis], ends[axis + 2]) - 1
    block[axis + 2] = math.max(block[axis + 2], ends[axis], ends[axis + 2]) + 1
  end
end

---@param map Map
---@param from Shape
---@param to Shape
---@param diagonal? boolean
---@return Point[]?
function paths.find(map, from, to, diagonal)
  local format = layers.format(map)
  local views = layers.list(map)
  local width, height = format.tile_size(map)
  local search = { layers = {}, blocked = {}, diagonal = diagonal }
  for _, view in ipairs(views) do
    if view.cells then
      local layer = barriers.layer_for_sys(map, view, "solid")
      layer.shift = { math.floor(view.x / width + 0.5), math.floor(view.y / height + 0.5) }
      table.insert(search.layers, layer)
    end
  end
  barriers.each_object(map, views, function(object, barrier)
    if barrier ~= "solid" or object == from or object == to then return end
    for _, shape in ipairs(barriers.shapes_of(object)) do
      add_cells(search.blocked, map, shape)
    end
  end)

  local from_column, from_row = cell_of_middle(map, from)
  local to_column, to_row = cell_of_middle(map, to)
  local ends = { from_column, from_row, to_column, to_row }
  local block = format.block(map)
  if map.is_tiled and map.file.infinite then widen(block, ends) end
  local points = sys.find_path(search, block, ends)
  for index, cell in ipairs(points or {}) do
    points[index] = { x = (cell[1] - 0.5) * width, y = (cell[2] - 0.5) * height }
  end
  return points
end

return paths
