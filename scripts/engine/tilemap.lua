-- A world made of tiles, from Tiled or drawn with letters in a YAML file. docs/maps.md is its manual.
--
-- A map is its `file`, which follows the saves, under the `changes` that the game has made. `maps/` holds the workings.

local barriers = require "engine.maps.barriers"
local drawing = require "engine.maps.drawing"
local layers = require "engine.maps.layers"
local letters = require "engine.maps.letters"
local paths = require "engine.maps.paths"
local tiled = require "engine.maps.tiled"
require "engine.maps.path_call"

local tilemap = {}

---@class Tile: Rect
---@field column integer
---@field row integer
---@field letter? string # in a YAML map
---@field id? integer # in Tiled, within its `tileset`
---@field layer? string
---@field [string] any # what the file says of it, such as `solid`

---@class MapObject: Point
---@field name? string
---@field [string] any # the rest of its shape, and its properties

---@class Sides
---@field left? boolean
---@field right? boolean
---@field top? boolean
---@field bottom? boolean

---@class MoveOptions
---@field drop? boolean

---@class PathOptions
---@field diagonal? boolean

---@class Map
---@field path any # that of its file, as a field; as a method, see `Map:path`
---@field file table # it changes when the file is saved
---@field is_tiled? boolean
---@field folder? string # that of the variant which brings it
---@field drawings? table # by layer, its letters as last read
---@field changes table # by layer, row and column
local Map = {}
Map.__index = Map
-- The notice of a reload leaves it out.
Map.__cache = "drawings"

-- A method's arguments are only checked once it has failed, so a misspelt option must make it fail.
local function only_option(options, name)
  for key in pairs(options or {}) do
    assert(key == name)
  end
  return options and options[name]
end

--- Reads a map: a `.tmx` or a `.tmj` from Tiled, or a YAML file. It follows its files when they are saved.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):at(0, 470).solid) --> true
---@param path string
---@return Map
function tilemap.load(path)
  local map = setmetatable({ path = path, changes = {} }, Map)
  local ending = path:lower():match "%.(%a+)$"
  local is_from_tiled = ending == "tmx" or ending == "tmj" or ending == "tsx" or ending == "tsj"
  -- JSON is YAML too, and Tiled once gave its maps that ending.
  if is_from_tiled or (ending == "json" and files.read(path):find '"tilewidth"') then
    tiled.load(map)
  else
    letters.load(map)
  end
  return map
end

--- The rectangle that the whole map covers. Only an infinite map may start elsewhere than at 0, 0.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):bounds().width) --> 2400
---@return Rect
function Map:bounds()
  local format = layers.format(self)
  return layers.rect_of(format.block(self), format.tile_size(self))
end

--- The width and height of the whole map.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):size()) --> 2400 480
---@return number, number
function Map:size()
  local bounds = self:bounds()
  return bounds.width, bounds.height
end

--- The topmost tile under a point, or nil. A tile is a rectangle, with its `letter` or its `id`, and all that the file
--- says of it.
--- Example: print(require("engine.tilemap").load("assets/maps/hills.yaml"):at(0, 0)) --> nil
---@param x number
---@param y number
---@param layer? string
---@return Tile?
function Map:at(x, y, layer)
  local views = layers.of_tiles(self, layer)
  local found = {}
  for index = #views, 1, -1 do
    local column, row = layers.cell(self, views[index], x, y)
    layers.add_tiles(found, self, views[index], { column, row, column, row })
    if found[1] then break end
  end
  return found[1]
end

--- The list of the tiles that have this letter, or in Tiled this class or this id, in reading order.
--- Example: print(#require("engine.tilemap").load("assets/maps/hills.yaml"):find "P") --> 1
---@param letter string|integer|table
---@param layer? string
---@return Tile[]
function Map:find(letter, layer)
  local wanted = layers.format(self).matcher(self, letter)
  local found = {}
  for _, view in ipairs(layers.of_tiles(self, layer)) do
    layers.add_tiles(found, self, view, layers.limits(self), wanted)
  end
  return found
end

--- The list of the tiles that a circle or a rectangle overlaps.
--- Example: print(#require("engine.tilemap").load("assets/maps/hills.yaml"):touching { x = 40, y = 460, radius = 5 }) --> 2
---@param shape Shape
---@param layer? string
---@return Tile[]
function Map:touching(shape, layer)
  local area = barriers.area(shape, 0)
  local near = {}
  local found = {}
  for _, view in ipairs(layers.of_tiles(self, layer)) do
    layers.add_tiles(near, self, view, layers.block(self, view, area))
  end
  for _, tile in ipairs(near) do
    if geom.overlaps(shape, tile) then table.insert(found, tile) end
  end
  return found
end

--- Puts a tile under a point, by its letter, its class or its id, or with none empties that place. With no `layer`, it
--- replaces the topmost tile, or else goes in the lowest layer. The file is not changed.
--- Example:
--- local map = require("engine.tilemap").load "assets/maps/hills.yaml"
--- map:set(0, 0, "#")
--- print(map:at(0, 0).letter) --> #
---@param x number
---@param y number
---@param letter? string|integer|table
---@param layer? string
function Map:set(x, y, letter, layer)
  local word = layers.format(self).word(self, letter)
  local views = layers.of_tiles(self, layer)
  if not views[1] then
    local place = layer or self.path
    sys.fail { fr = place .. " n'a aucun calque de cases.", en = place .. " has no layer of tiles." }
  end
  local topmost = views[2] and self:at(x, y, layer)
  if topmost then return layers.change(self, getmetatable(topmost).layer_key, topmost.column, topmost.row, word) end
  local column, row = layers.cell(self, views[1], x, y)
  layers.change(self, views[1].key, column, row, word)
end

--- Takes a tile or an object out of the map, such as a coin that has been picked up. The file is not changed.
--- Example:
--- local map = require("engine.tilemap").load "assets/maps/hills.yaml"
--- map:remove(map:find("P")[1])
--- print(#map:find "P") --> 0
---@param thing table
function Map:remove(thing)
  local class = getmetatable(thing)
  if class and class.layer_key then
    layers.change(self, class.layer_key, thing.column, thing.row, layers.format(self).word(self, nil))
  else
    thing.removed = true
  end
end

--- The list of the objects of the map, or of one layer. Each is a shape, with its `name` and its properties. They are the
--- map's own tables, so one that is moved is drawn where it is now.
--- Example: print(require("engine.tilemap").load("assets/maps/cave.tmx"):objects("things")[1].name) --> start
---@param layer? string
---@return MapObject[]
function Map:objects(layer)
  local found = {}
  for _, view in ipairs(layers.list(self, layer)) do
    local objects = layers.objects(self, view)
    table.move(objects, 1, #objects, #found + 1, found)
  end
  return found
end

--- A layer or a group, with its `properties`. Its `visible`, `opacity`, `color`, `x` and `y` may be changed.
--- Example: require("engine.tilemap").load("assets/maps/cave.tmx"):layer("ground").opacity = 0.5
---@param name string
---@return table
function Map:layer(name)
  if not self.file.layers then
    sys.fail { fr = self.path .. " n'a pas de layers.", en = self.path .. " has no layers." }
  end
  return layers.list(self, assert(name))[1].layer
end

--- Moves a body by its `vx` and `vy`, one axis after the other. What is `solid` stops it along that axis, and what is
--- `one_way` only stops its fall, unless `drop` is true. Returns the sides on which it was stopped: a table in which
--- `left`, `right`, `top` or `bottom` is true.
--- Example:
--- local hero = { x = 10, y = 0, width = 20, height = 20, vx = 0, vy = 900 }
--- print(require("engine.tilemap").load("assets/maps/hills.yaml"):move(hero, 1).bottom, hero.y) --> true 380.0
---@param body Body
---@param dt number
---@param options? MoveOptions
---@return Sides
function Map:move(body, dt, options)
  return barriers.move(self, body, dt, only_option(options, "drop"))
end

--- A shortest way between two points or shapes, round what is `solid`, or nil if there is none. It is the list of the
--- middles of the tiles to go through, after the first. With `diagonal`, it may also go from corner to corner.
--- Example: print(#require("engine.tilemap").load("assets/maps/maze.yaml"):path({ x = 50, y = 50 }, { x = 170, y = 90 })) --> 4
---@param from Shape
---@param to Shape
---@param options? PathOptions
---@return Point[]?
function Map:path(from, to, options)
  return paths.find(self, from, to, only_option(options, "diagonal"))
end

--- The list of the shapes that are in the way, for a physics world: the `solid` tiles merged into few rectangles, then
--- the solid objects. A polygon is a list of points. Platforms are among them, with `one_way` set to true.
--- Example: print(require("engine.tilemap").load("assets/maps/maze.yaml"):walls()[1].width) --> 800
---@param layer? string
---@return table[]
function Map:walls(layer)
  return barriers.walls(self, layer)
end

--- Draws what is in sight of the map, or of one of its layers or groups.
--- Example: require("engine.tilemap").load("assets/maps/hills.yaml"):draw()
---@param layer? string
function Map:draw(layer)
  drawing.draw(self, layer)
end

return tilemap
