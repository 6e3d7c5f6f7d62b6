-- A world made of square tiles, drawn with letters in a YAML file. docs/games.md gives the format.

local data = require "engine.data"

local tilemap = {}

local KEYS = { "version", "size", "image", "columns", "rows", "margin", "spacing", "tiles", "map" }

---@class Tile: Rect
---@field letter string
---@field column integer
---@field row integer
---@field [string] any # what the file says of its letter, such as `solid`

---@class Map
---@field path string
---@field file table # it changes when the file is saved
---@field package folder? string # that of the variant which brings it
---@field package text? string
---@field package lines string[][]
---@field package changes table<string, string> # by "column row"
local Map = {}
Map.__index = Map

local function refuse(map, fr, en, hint)
  sys.fail({ fr = map.path .. " : " .. fr, en = map.path .. ": " .. en }, hint)
end

local function check(map)
  local file = map.file
  for key in pairs(type(file) == "table" and file or {}) do
    if not data.find(KEYS, key) then
      refuse(
        map,
        ("la clé %s n'existe pas."):format(key),
        ("the key %s does not exist."):format(key),
        sys.hint_among(tostring(key), KEYS)
      )
    end
  end
  if type(file) ~= "table" or type(file.tiles) ~= "table" or type(file.map) ~= "string" then
    refuse(map, "il faut tiles, et map: | suivi du dessin.", "it needs tiles, and map: | followed by the drawing.")
  end
  if (file.version or 1) ~= 1 then refuse(map, "version doit valoir 1.", "version must be 1.") end
  if type(file.size) ~= "number" or file.size < 1 then
    refuse(map, "size doit être le côté d'une case, comme 32.", "size must be the side of a tile, such as 32.")
  end
end

-- YAML reads the key 1 as a number.
local function meaning(map, letter)
  local tiles = map.file.tiles
  return tiles[letter] or tiles[math.tointeger(tonumber(letter))]
end

-- The letters, line by line. They are read again when the drawing has been edited.
local function lines(map)
  if map.text and map.text == map.file.map then return map.lines end
  check(map)
  local read = {}
  for row, line in ipairs(text.split(map.file.map:gsub("\n$", ""), "\n")) do
    read[row] = text.chars(line)
    for _, letter in ipairs(read[row]) do
      if letter ~= " " and letter ~= "." and type(meaning(map, letter)) ~= "table" then
        local fr, en =
          "la ligne %d du dessin contient %q, que tiles ne décrit pas.",
          "row %d of the drawing holds %q, which tiles does not describe."
        refuse(map, fr:format(row, letter), en:format(row, letter))
      end
    end
  end
  map.text, map.lines = map.file.map, read
  return read
end

--- Reads a tile map. It follows its file when that is saved.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):at(0, 470).solid) --> true
---@param path string
---@return Map
function tilemap.load(path)
  local map = setmetatable({ path = path, file = files.yaml(path), changes = {} }, Map)
  map.folder = sys.own_folder(sys.own_path(path))
  lines(map)
  return map
end

local function tile(map, column, row)
  local line = lines(map)[row]
  local letter, size = map.changes[column .. " " .. row] or line and line[column], map.file.size
  local described = letter and meaning(map, letter)
  if not described then return nil end
  local found = { letter = letter, column = column, row = row, width = size, height = size }
  found.x, found.y = (column - 1) * size, (row - 1) * size
  return setmetatable(found, { __index = described })
end

--- The width and height of the whole map.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):size()) --> 2400 480
---@return number, number
function Map:size()
  local columns = 0
  for _, line in ipairs(lines(self)) do
    columns = math.max(columns, #line)
  end
  return columns * self.file.size, #lines(self) * self.file.size
end

--- The tile under a point, or nil. A tile is a rectangle, with its `letter` and all that the file says of it.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):at(0, 0)) --> nil
---@param x number
---@param y number
---@return Tile?
function Map:at(x, y)
  return tile(self, math.floor(x / self.file.size) + 1, math.floor(y / self.file.size) + 1)
end

local function within(map, left, top, right, bottom)
  local found, size, width, height = {}, map.file.size, map:size()
  for row = math.floor(math.max(0, top) / size) + 1, math.min(bottom, height) // size + 1 do
    for column = math.floor(math.max(0, left) / size) + 1, math.min(right, width) // size + 1 do
      found[#found + 1] = tile(map, column, row)
    end
  end
  return found
end

-- The tiles near a circle or a rectangle, with a margin.
local function around(map, shape, margin)
  margin = margin + (shape.radius or 0)
  local right, bottom = shape.x + (shape.width or 0), shape.y + (shape.height or 0)
  return within(map, shape.x - margin, shape.y - margin, right + margin, bottom + margin)
end

local function those(tiles, wanted)
  local kept = {}
  for _, one in ipairs(tiles) do
    if wanted(one) then table.insert(kept, one) end
  end
  return kept
end

--- The list of the tiles that have this letter, in reading order.
--- Example: print(#require("engine.tilemap").load("assets/maps/hills.yaml"):find "P") --> 1
---@param letter string
---@return Tile[]
function Map:find(letter)
  return those(within(self, 0, 0, self:size()), function(one)
    return one.letter == letter
  end)
end

--- The list of the tiles that a circle or a rectangle overlaps.
--- Example: print(#require("engine.tilemap").load("assets/maps/hills.yaml"):touching { x = 40, y = 460, radius = 5 }) --> 2
---@param shape Shape
---@return Tile[]
function Map:touching(shape)
  return those(around(self, shape, 0), function(one)
    return geom.overlaps(shape, one)
  end)
end

--- Gives another letter to the tile under a point, or with none empties it. The file is not changed.
--- Example:
--- local map = require("engine.tilemap").load "assets/maps/hills.yaml"
--- map:set(0, 0, "#")
--- print(map:at(0, 0).letter) --> #
---@param x number
---@param y number
---@param letter? string
function Map:set(x, y, letter)
  self.changes[math.floor(x / self.file.size) + 1 .. " " .. math.floor(y / self.file.size) + 1] = letter or " "
end

--- Moves a body by its `vx` and `vy`, one axis after the other. A `solid` tile stops it along that axis. Returns the
--- sides on which it was stopped: a table in which `left`, `right`, `top` or `bottom` is true.
--- Example:
--- local hero = { x = 10, y = 0, width = 20, height = 20, vx = 0, vy = 900 }
--- print(require("engine.tilemap").load("assets/maps/hills.yaml"):move(hero, 1).bottom, hero.y) --> true 380.0
---@param body Body
---@param dt number
---@return { left: boolean?, right: boolean?, top: boolean?, bottom: boolean? }
function Map:move(body, dt)
  local stopped = {}
  local solid = those(around(self, body, math.max(math.abs(body.vx), math.abs(body.vy)) * dt), function(one)
    return one.solid
  end)
  local function slide(place, speed, dx, dy, before, after)
    local goal = body[place] + dx + dy
    for _, one in ipairs(solid) do
      local hit = geom.sweep(body, dx, dy, one)
      if hit and math.abs(hit[place] - body[place]) <= math.abs(goal - body[place]) then
        goal, body[speed], stopped[dx + dy < 0 and before or after] = hit[place], 0, true
      end
    end
    body[place] = goal
  end
  slide("x", "vx", body.vx * dt, 0, "left", "right")
  slide("y", "vy", 0, body.vy * dt, "top", "bottom")
  return stopped
end

--- Draws the tiles that are in sight: each as its `frame` of the map's `image`, or as a square of its `color`.
--- Example: require("engine.tilemap").load("assets/maps/hills.yaml"):draw()
function Map:draw()
  local file, width, height = self.file, gfx.size()
  local x, y = gfx.to_local(width / 2, height / 2)
  local corner_x, corner_y = gfx.to_local(0, 0)
  local reach = geom.gap({ x = x, y = y }, { x = corner_x, y = corner_y })
  -- The game may be the one that draws a variant's map.
  local own_image = self.folder and file.image and self.folder .. "/" .. file.image
  local image = own_image and files.exists(own_image) and own_image or file.image
  for _, one in ipairs(around(self, { x = x, y = y }, reach)) do
    if one.frame then
      local sheet = {
        columns = file.columns,
        rows = file.rows,
        margin = file.margin,
        spacing = file.spacing,
        frame = one.frame,
        color = one.color,
        width = file.size,
        height = file.size,
      }
      gfx.image(image, one.x, one.y, sheet)
    elseif one.color then
      gfx.rect(one.x, one.y, one.width, one.height, one.color)
    end
  end
end

return tilemap
