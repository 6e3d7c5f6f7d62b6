-- The format of Tiled's maps, which `src/project/formats/tiled/` has read. Private: see `layers.lua`.
--
-- `MapFormat`, there, says what each of these functions takes and gives.
-- `map.file.parts` holds the layers and the objects by key, and the lists hold only those keys. So a save finds each one
-- by its id in Tiled. A kind is Tiled's number, with its flags, or the word "ID TILESET", which a new tileset cannot shift.

local data = require "engine.data"

local tiled = {}

-- Tiled keeps a tile's number in the low 28 bits of a cell, and how it is flipped in the high ones.
local FLIPPED_ACROSS = 1 << 31
local FLIPPED_DOWN = 1 << 30
local FLIPPED_DIAGONALLY = 1 << 29
local NUMBER = (1 << 28) - 1

local PLAIN = { fields = {} } -- a tile of which its tileset says nothing

function tiled.top(map)
  return map.file.layers
end

function tiled.part(map, key)
  return map.file.parts[key], key
end

function tiled.cells(_, layer)
  return layer.cells
end

function tiled.tile_size(map)
  return map.file.tile_width, map.file.tile_height
end

function tiled.block(map)
  local file = map.file
  return { file.left, file.top, file.right, file.bottom }
end

-- Tiled shows pixels square, so that is the default.
local function is_pixel_art(map)
  return map.file.properties.pixel_art ~= false
end

function tiled.image_look(map, layer)
  local options = { pixel_art = is_pixel_art(map) }
  return { x = 0, y = 0, image = layer.image, transparent = layer.transparent, options = options }
end

function tiled.overhang(map)
  local farthest = 0
  for _, tileset in ipairs(map.file.tilesets) do
    local fits = tileset.image and tileset.width == map.file.tile_width and tileset.height == map.file.tile_height
    if not fits or tileset.x ~= 0 or tileset.y ~= 0 or tileset.width ~= tileset.height then
      farthest = math.max(farthest, tileset.reach)
    end
  end
  return farthest
end

local function tileset_named(map, name)
  for _, tileset in ipairs(map.file.tilesets) do
    if tileset.name == name then return tileset end
  end
end

-- The tileset of a kind, and its id there.
local function identify(map, kind)
  if type(kind) == "string" then
    local id, name = kind:match "^(%d+) (.*)$"
    return tileset_named(map, name), tonumber(id)
  end
  local number = kind & NUMBER
  local found = nil
  for _, tileset in ipairs(map.file.tilesets) do
    if tileset.first <= number and (not found or tileset.first >= found.first) then found = tileset end
  end
  return found, found and number - found.first
end

local function entry_of(tileset, id)
  return tileset.tiles[tostring(id)] or PLAIN
end

function tiled.describe(map, kind)
  local tileset, id = identify(map, kind)
  if not tileset then return nil end
  local fields = entry_of(tileset, id).fields
  if next(tileset.properties) == nil then return fields end
  local described = setmetatable({}, { __index = tileset.properties })
  for name, value in pairs(fields) do
    described[name] = value
  end
  return described
end

function tiled.names(map, kind)
  local tileset, id = identify(map, kind)
  return { tileset = tileset and tileset.name, id = id }
end

-- The lowest id of a class, in the first tileset that has it.
local function word_of_class(map, class)
  local classes = {}
  for _, tileset in ipairs(map.file.tilesets) do
    local lowest = math.maxinteger
    for id, entry in pairs(tileset.tiles) do
      if entry.fields.class == class then lowest = math.min(lowest, math.tointeger(id)) end
      if entry.fields.class then classes[tostring(entry.fields.class)] = true end
    end
    if lowest < math.maxinteger then return lowest .. " " .. tileset.name end
  end
  local known = data.keys(classes)
  local hint = {
    fr = "Dans Tiled, ouvre le jeu de tuiles, choisis une tuile et remplis sa Classe (ou son Type).",
    en = "In Tiled, open the tileset, pick a tile and fill in its Class (or its Type).",
  }
  if known[1] then hint = sys.hint_among(class, known) end
  sys.fail({
    fr = ('Aucune tuile de %s n\'a la classe "%s".'):format(map.path, class),
    en = ('No tile of %s has the class "%s".'):format(map.path, class),
  }, hint)
end

function tiled.word(map, what)
  if not what then return false end
  if type(what) == "string" then return word_of_class(map, what) end
  local tile = type(what) == "table" and what or { id = what }
  local tileset = map.file.tilesets[1]
  if tile.tileset then tileset = tileset_named(map, tile.tileset) end
  local id = math.type(tile.id) and math.tointeger(tile.id)
  if not tileset or not id or id < 0 or id > NUMBER then
    sys.fail({ fr = map.path .. " n'a pas cette tuile.", en = map.path .. " has no such tile." }, {
      fr = "Donne sa classe, son ID dans le premier jeu de tuiles, ou { tileset = …, id = … }.",
      en = "Give its class, its ID in the first tileset, or { tileset = …, id = … }.",
    })
  end
  return id .. " " .. tileset.name
end

function tiled.matcher(map, what)
  local word = tiled.word(map, what)
  return function(kind)
    local tileset, id = identify(map, kind)
    if not tileset then return false end
    if type(what) == "string" then return entry_of(tileset, id).fields.class == what end
    return id .. " " .. tileset.name == word
  end
end

-- The id of the tile that an animated one shows now.
local function shown(tileset, id)
  local frames = entry_of(tileset, id).frames or {}
  local length = 0
  for _, frame in ipairs(frames) do
    length = length + frame.milliseconds
  end
  if #frames == 0 then return id end
  if length == 0 then return frames[1].id or id end
  local time = math.floor(sys.now() * 1000 + 0.5) % length
  for _, frame in ipairs(frames) do
    time = time - frame.milliseconds
    if time < 0 then return frame.id end
  end
end

-- The image of a tile and its part in it, or nil if that is outside the image.
local function picture_of(tileset, id)
  local entry = entry_of(tileset, id)
  local holder = entry.image and entry or tileset
  if not holder.image then return nil end
  local width, height = gfx.image_size(holder.image)
  local source = entry.source or { x = 0, y = 0, width = width, height = height }
  if not entry.image then
    local margin = tileset.margin
    local across = tileset.width + tileset.spacing
    local down = tileset.height + tileset.spacing
    local columns = math.max(1, (width - margin + tileset.spacing) // across)
    source = { width = tileset.width, height = tileset.height }
    source.x = margin + id % columns * across
    source.y = margin + id // columns * down
  end
  local is_inside = source.x + source.width <= width and source.y + source.height <= height
  if is_inside and source.width > 0 and source.height > 0 then return holder, source end
end

-- A tile drawn in a box, or at its own size. Also returns the size of the box.
local function look_of(map, tileset, id, width, height)
  local holder, source = picture_of(tileset, shown(tileset, id))
  if not holder or not source then return nil end
  width, height = width or source.width, height or source.height
  local across, down = width / source.width, height / source.height
  if tileset.keeps_shape then
    across = math.min(across, down)
    down = across
  end
  local options = { source = source, width = source.width * across, height = source.height * down }
  options.pixel_art = is_pixel_art(map)
  local look = { image = holder.image, transparent = holder.transparent, options = options }
  look.x = tileset.x * across + (width - options.width) / 2
  look.y = tileset.y * down + (height - options.height) / 2
  return look, width, height
end

function tiled.look(map, kind)
  local tileset, id = identify(map, kind)
  if not tileset then return nil end
  local look, width, height
  if tileset.fills_cell then
    look, width, height = look_of(map, tileset, id, tiled.tile_size(map))
  else
    look, width, height = look_of(map, tileset, id)
  end
  if not look then return nil end
  -- A tile stands on the bottom left corner of its cell.
  look.y = look.y + map.file.tile_height - height
  local flags = type(kind) == "number" and kind or 0
  local options = look.options
  local across, down = flags & FLIPPED_ACROSS ~= 0, flags & FLIPPED_DOWN ~= 0
  if flags & FLIPPED_DIAGONALLY == 0 then
    options.flip_x, options.flip_y = across, down
  else
    options.angle = math.pi / 2
    options.flip_x, options.flip_y = down, not across
    look.x = look.x + (height - width) / 2
    look.y = look.y + (height - width) / 2
  end
  return look
end

function tiled.object_look(map, object)
  local tileset = type(object.tile) == "table" and tileset_named(map, object.tile.tileset)
  local look = tileset and look_of(map, tileset, object.tile.id, object.width, object.height)
  if not look then return nil end
  look.options.flip_x, look.options.flip_y = object.flip_x, object.flip_y
  look.options.angle = object.angle
  return look
end

--- Reads a file into a new map.
---@param map Map
function tiled.load(map)
  map.file = sys.read_tiled(map.path)
  map.is_tiled = true
end

return tiled
