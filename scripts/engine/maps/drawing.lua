-- Draws the layers of a map. Private: see `Map:draw`.
--
-- `sight` is the part of the map that is on the screen, as a list: its left, top, right and bottom.

local layers = require "engine.maps.layers"

local drawing = {}

-- Gives a view the opacity, the tints and the parallax of its layer and of its groups. Says whether it is shown.
local function add_appearance(view)
  view.opacity = 1
  view.colors = {}
  view.parallax_x, view.parallax_y = 1, 1
  local around = view
  while around do
    local layer = around.layer
    if layer.visible == false then return false end
    view.opacity = view.opacity * (layer.opacity or 1)
    view.parallax_x = view.parallax_x * (layer.parallax_x or 1)
    view.parallax_y = view.parallax_y * (layer.parallax_y or 1)
    view.colors[#view.colors + 1] = layer.color
    around = around.group
  end
  return view.opacity > 0
end

local function draw_tiles(map, view, sight)
  local format = layers.format(map)
  local beyond = format.overhang(map)
  local area = { sight[1] - beyond, sight[2] - beyond, sight[3] + beyond, sight[4] + beyond }
  view.tile_width, view.tile_height = format.tile_size(map)
  view.order = map.file.order
  sys.draw_tiles(view, layers.block(map, view, area), function(kind)
    return format.look(map, kind)
  end)
end

-- The places of the first and of the last copy of an image, along one axis.
local function copies(start, size, repeats, from, to)
  if not repeats then return start, start end
  return from - (from - start) % size, to
end

local function draw_image(map, view, sight)
  local layer = view.layer
  local look = layers.format(map).image_look(map, layer)
  local width, height = gfx.image_size(look.image)
  local left, right = copies(view.x, width, layer.repeat_x, sight[1], sight[3])
  local top, bottom = copies(view.y, height, layer.repeat_y, sight[2], sight[4])
  for y = top, bottom, height do
    for x = left, right, width do
      sys.draw_look(view, look, x, y)
    end
  end
end

local SHARE_ABOVE = { top = 0, center = 0.5, bottom = 1 }
local SHARE_BEFORE = { left = 0, justify = 0, center = 0.5, right = 1 }

local function draw_label(object, x, y, opacity)
  local label = object.label
  local width = object.width or 0
  local height = object.height or 0
  local options = { size = label.size, align = label.across, valign = label.down }
  if label.bold then options.font = "bold" end
  if label.across == "justify" then options.align = "left" end
  if label.down == "center" then options.valign = "middle" end
  local left = 0
  if label.wraps then
    options.width = width
  else
    left = width * SHARE_BEFORE[label.across]
  end
  local top = height * SHARE_ABOVE[label.down]
  gfx.transform({ x = x + width / 2, y = y + height / 2, angle = object.angle }, function()
    gfx.text(label.text, left - width / 2, top - height / 2, gfx.fade(label.color, opacity), options)
  end)
end

local function is_in_sight(object, sight, size)
  -- However it is turned, it stays within this much of its corner.
  local reach = size + (object.width or 0) + (object.height or 0)
  local is_across = sight[1] - reach < object.x and object.x < sight[3] + reach
  local is_down = sight[2] - reach < object.y and object.y < sight[4] + reach
  return is_across and is_down
end

-- The lower an object stands, the later it is drawn.
local function sort_by_height(objects)
  local ranks = {}
  local heights = {}
  for rank, object in ipairs(objects) do
    ranks[object] = rank
    -- In thousandths of a pixel, so that two that are level in Tiled are level here.
    heights[object] = ((object.y + (object.anchor_y or 0)) * 1000 + 0.5) // 1
  end
  table.sort(objects, function(a, b)
    if heights[a] ~= heights[b] then return heights[a] < heights[b] end
    return ranks[a] < ranks[b]
  end)
end

local function draw_objects(map, view, sight, dx, dy)
  local format = layers.format(map)
  local shown = {}
  local size = format.overhang(map) + format.tile_size(map)
  local own_sight = { sight[1] - dx, sight[2] - dy, sight[3] - dx, sight[4] - dy }
  local function has_label(object)
    return map.is_tiled and type(object.label) == "table" and SHARE_ABOVE[object.label.down] ~= nil
  end
  for _, object in ipairs(layers.objects(map, view)) do
    local is_drawn = object.visible ~= false and (object.tile or has_label(object))
    if is_drawn and is_in_sight(object, own_sight, size) then table.insert(shown, object) end
  end
  if view.layer.by_height then sort_by_height(shown) end
  local opacity = view.opacity
  for _, object in ipairs(shown) do
    view.opacity = opacity * (tonumber(object.opacity) or 1)
    if has_label(object) then
      draw_label(object, object.x + dx, object.y + dy, view.opacity)
    else
      sys.draw_look(view, format.object_look(map, object), object.x + dx, object.y + dy)
    end
  end
end

---@param map Map
---@param name? string
function drawing.draw(map, name)
  local file = map.file
  local sight = { sys.sight() }
  if file.background and not name then
    gfx.rect(sight[1], sight[2], sight[3] - sight[1], sight[4] - sight[2], file.background)
  end
  -- As in Tiled, all layers are in their places when the middle of the view is at the parallax origin.
  local camera_x = (sight[1] + sight[3]) / 2 - (file.parallax_origin_x or 0)
  local camera_y = (sight[2] + sight[4]) / 2 - (file.parallax_origin_y or 0)
  for _, view in ipairs(layers.list(map, name)) do
    if add_appearance(view) then
      local dx, dy = (1 - view.parallax_x) * camera_x, (1 - view.parallax_y) * camera_y
      view.x, view.y = view.x + dx, view.y + dy
      if view.cells then
        draw_tiles(map, view, sight)
      elseif view.layer.image then
        draw_image(map, view, sight)
      elseif view.layer.objects then
        draw_objects(map, view, sight, dx, dy)
      end
    end
  end
end

return drawing
