-- What may be wrong in the YAML file of a map. Private: see `letters.lua`.

local data = require "engine.data"

local check = {}

local KEYS = { "version", "size", "image", "columns", "rows", "margin", "spacing", "tiles", "map", "layers", "sheets" }
local DEEPEST_GROUP = 16

-- The type of each key's value.
local SHEET = { image = "string", columns = "number", rows = "number", margin = "number", spacing = "number" }
local TILE = { frames = "table", fps = "number", flip_x = "boolean", flip_y = "boolean", angle = "number" }
local OBJECT = { x = "number", y = "number", width = "number", height = "number", radius = "number" }
local LAYER = {
  name = "string",
  map = "string",
  objects = "table",
  image = "string",
  layers = "table",
  visible = "boolean",
  opacity = "number",
  color = "string",
  x = "number",
  y = "number",
  parallax_x = "number",
  parallax_y = "number",
  repeat_x = "boolean",
  repeat_y = "boolean",
  properties = "table",
}

local TYPES = {
  string = { fr = "un texte", en = "a text" },
  number = { fr = "un nombre", en = "a number" },
  boolean = { fr = "true ou false", en = "true or false" },
  table = { fr = "une liste ou un groupe de clés", en = "a list or a group of keys" },
}

local function refuse(map, fr, en, hint)
  sys.fail({ fr = map.path .. " : " .. fr, en = map.path .. ": " .. en }, hint)
end

local function check_keys(map, given, known)
  for key in pairs(given) do
    if not data.find(known, key) then
      local hint = sys.hint_among(tostring(key), known)
      if known ~= KEYS and (key == "solid" or key == "one_way") then hint = ("properties: { %s: true }"):format(key) end
      refuse(map, ("la clé %s n'existe pas."):format(key), ("the key %s does not exist."):format(key), hint)
    end
  end
end

local function check_type(map, place, value, wanted)
  if type(value) == wanted and value == value then return end
  refuse(map, ("%s doit être %s."):format(place, TYPES[wanted].fr), ("%s must be %s."):format(place, TYPES[wanted].en))
end

local function check_fields(map, place, given, types)
  check_type(map, place, given, "table")
  for key, wanted in pairs(types) do
    if given[key] ~= nil then check_type(map, place .. "." .. key, given[key], wanted) end
  end
end

local function check_list(map, place, list)
  if next(list) ~= nil and list[1] == nil then
    refuse(map, place .. " doit être une liste, avec des tirets.", place .. " must be a list, with dashes.")
  end
end

local function check_point(map, place, point)
  check_fields(map, place, point, OBJECT)
  check_type(map, place .. ".x", point.x, "number")
  check_type(map, place .. ".y", point.y, "number")
end

local function check_object(map, place, object)
  check_point(map, place, object)
  check_fields(map, place, object, { polygon = "table", polyline = "table", angle = "number" })
  if object.width then check_type(map, place .. ".height", object.height, "number") end
  for index, point in ipairs(object.polygon or object.polyline or {}) do
    check_point(map, ("%s.%s[%d]"):format(place, object.polygon and "polygon" or "polyline", index), point)
  end
  local tiles = map.file.tiles
  if object.tile ~= nil and not (tiles[object.tile] or tiles[tostring(object.tile)]) then
    refuse(map, place .. ".tile doit être une lettre de tiles.", place .. ".tile must be a letter of tiles.")
  end
end

local function check_layers(map, list, place, names, depth)
  if depth > DEEPEST_GROUP then refuse(map, "trop de groupes l'un dans l'autre.", "too many groups in one another.") end
  check_list(map, place, list)
  for index, layer in ipairs(list) do
    local here = ("%s[%d]"):format(place, index)
    check_fields(map, here, layer, LAYER)
    check_keys(map, layer, data.keys(LAYER))
    if not layer.name or names[layer.name] then
      refuse(map, here .. " a besoin d'un name, rien qu'à lui.", here .. " needs a name, which no other layer has.")
    end
    names[layer.name] = true
    local contents = 0
    for _, key in ipairs { "map", "objects", "image", "layers" } do
      if layer[key] then contents = contents + 1 end
    end
    if contents ~= 1 then
      refuse(
        map,
        ("le calque %s a besoin d'une seule clé parmi map, objects, image et layers."):format(layer.name),
        ("the layer %s needs exactly one of map, objects, image and layers."):format(layer.name)
      )
    end
    check_list(map, layer.name .. ".objects", layer.objects or {})
    for rank, object in ipairs(layer.objects or {}) do
      check_object(map, ("%s.objects[%d]"):format(layer.name, rank), object)
    end
    if layer.layers then check_layers(map, layer.layers, layer.name .. ".layers", names, depth + 1) end
  end
end

local function check_second_version(map)
  local file = map.file
  check_fields(map, map.path, file, { layers = "table", sheets = "table" })
  if file.layers and file.map then
    refuse(map, "il faut map ou layers, et non les deux.", "it needs map or layers, not both.")
  end
  for name, sheet in pairs(file.sheets or {}) do
    check_fields(map, "sheets." .. tostring(name), sheet, SHEET)
    check_keys(map, sheet, data.keys(SHEET))
  end
  for letter, tile in pairs(file.tiles) do
    local place = "tiles." .. tostring(letter)
    check_fields(map, place, tile, TILE)
    if tile.frames then check_type(map, place .. ".frames[1]", tile.frames[1], "number") end
    if tile.sheet ~= nil and not (file.sheets and file.sheets[tile.sheet]) then
      refuse(map, place .. ".sheet doit être un nom de sheets.", place .. ".sheet must be a name of sheets.")
    end
  end
  check_layers(map, file.layers or {}, "layers", {}, 0)
end

--- Checks all but the letters of its drawings.
---@param map Map
function check.file(map)
  local file = type(map.file) == "table" and map.file or {}
  if type(file.version) == "number" and file.version > 2 then
    refuse(map, "version doit valoir 1 ou 2.", "version must be 1 or 2.", {
      fr = "Ce fichier vient peut-être d'une version plus récente du moteur.",
      en = "This file may come from a newer version of the engine.",
    })
  end
  check_keys(map, file, KEYS)
  if file.version ~= 2 and (file.layers or file.sheets) then
    refuse(map, "layers et sheets demandent version: 2.", "layers and sheets need version: 2.")
  end
  local has_drawing = type(file.map) == "string" or file.layers
  if type(file.tiles) ~= "table" or not has_drawing then
    refuse(map, "il faut tiles, et map: | suivi du dessin.", "it needs tiles, and map: | followed by the drawing.")
  end
  if (file.version or 1) ~= 1 and file.version ~= 2 then
    refuse(map, "version doit valoir 1 ou 2.", "version must be 1 or 2.")
  end
  if type(file.size) ~= "number" or file.size < 1 or file.size ~= file.size then
    refuse(map, "size doit être le côté d'une case, comme 32.", "size must be the side of a tile, such as 32.")
  end
  if file.version == 2 then check_second_version(map) end
end

---@param map Map
---@param layer table
---@param row integer
---@param letter string
function check.refuse_letter(map, layer, row, letter)
  local name = ""
  if map.file.layers then name = " " .. layer.name end
  refuse(
    map,
    ("la ligne %d du dessin%s contient %q, que tiles ne décrit pas."):format(row, name, letter),
    ("row %d of the drawing%s holds %q, which tiles does not describe."):format(row, name, letter)
  )
end

---@param map Map
function check.refuse_frame(map)
  refuse(map, "une case a une frame, mais il manque image.", "a tile has a frame, but image is missing.")
end

return check
