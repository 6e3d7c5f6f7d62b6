-- The level being edited: its shapes, the selected one, and the history for undoing. Nothing here draws. Private.

local common = require "engine.common"
local levels = require "engine.levels"

---@class Draft
---@field name string
---@field size { width: number, height: number }
---@field shapes Shape[] # replaced at each change, never altered, so that the history can share them
---@field selected? integer
---@field past table[]
---@field future table[]
---@field package gesture? any # what made the last change
---@field package saved { name: string, shapes: Shape[] }
local Draft = {}
Draft.__index = Draft

Draft.GRID = 10

local SMALLEST = 4 -- radius or side
local SMALLEST_BOARD = 100

local clamp = common.clamp

-- Files read better with 400 than with 400.0 or 399.99999.
local function tidy(number)
  local rounded = math.floor(number * 1000 + 0.5) / 1000
  return math.tointeger(rounded) or rounded
end

local function same(a, b)
  return a.x == b.x and a.y == b.y and a.radius == b.radius and a.width == b.width and a.height == b.height
end

--- A level keeps the size it was drawn for, unless that is too small for the grid.
---@param level Level
---@param board { width: number, height: number }
---@param name string
---@return Draft
function Draft.new(level, board, name)
  local size = level.size or board
  if math.min(size.width, size.height) < SMALLEST_BOARD then size = board end
  local self = setmetatable({ name = name, past = {}, future = {} }, Draft)
  self.size = { width = size.width, height = size.height }
  self.shapes = levels.fit(level, size)
  self:mark_saved()
  return self
end

--- As plain data, without the history.
---@return table
function Draft:save()
  return { name = self.name, size = self.size, shapes = self.shapes, saved = self.saved }
end

---@param kept table # what `save` returned
---@return Draft
function Draft.load(kept)
  kept.past = {}
  kept.future = {}
  return setmetatable(kept, Draft)
end

---@return Level
function Draft:level()
  local obstacles = {}
  for index, shape in ipairs(self.shapes) do
    local written = {}
    for key, number in pairs(shape) do
      written[key] = math.tointeger(number) or number
    end
    obstacles[index] = { [shape.radius and "circle" or "rect"] = written }
  end
  return { size = self.size, obstacles = obstacles }
end

function Draft:mark_saved()
  self.saved = { name = self.name, shapes = self.shapes }
end

---@return boolean
function Draft:unsaved()
  if self.name ~= self.saved.name or #self.shapes ~= #self.saved.shapes then return true end
  for index, shape in ipairs(self.shapes) do
    if not same(shape, self.saved.shapes[index]) then return true end
  end
  return false
end

---@return Shape?
function Draft:shape()
  return self.shapes[self.selected]
end

---@param index? integer
function Draft:select(index)
  self.selected = index
  self.gesture = nil
end

--- Selects the next shape, or with -1 the one before.
---@param step integer
function Draft:select_next(step)
  if #self.shapes == 0 then return end
  -- With none selected, going forward gives the first, and going back the last.
  local from = self.selected
  if not from then from = step == 1 and 0 or 1 end
  self:select((from + step - 1) % #self.shapes + 1)
end

--- The topmost shape within `reach` of a point.
---@param point Point
---@param reach number
---@return integer?
function Draft:find(point, reach)
  for index = #self.shapes, 1, -1 do
    if geom.gap(self.shapes[index], point) <= reach then return index end
  end
  return nil
end

-- A shape may stick out of the board, but its middle stays on it, so it can always be picked up again.
local function kept_on_board(shape, size)
  local kept = {}
  local longest = 2 * math.max(size.width, size.height)
  for _, key in ipairs { "radius", "width", "height" } do
    kept[key] = shape[key] and tidy(clamp(shape[key], SMALLEST, longest))
  end
  local across, down = (kept.width or 0) / 2, (kept.height or 0) / 2
  kept.x = tidy(clamp(shape.x, -across, size.width - across))
  kept.y = tidy(clamp(shape.y, -down, size.height - down))
  return kept
end

-- Returns a new list of shapes to change. Changes in a row by one gesture are undone together.
local function begin_change(self, gesture)
  if not gesture or gesture ~= self.gesture then
    table.insert(self.past, { shapes = self.shapes, selected = self.selected })
  end
  self.shapes = table.move(self.shapes, 1, #self.shapes, 1, {})
  self.future = {}
  self.gesture = gesture
  return self.shapes
end

--- Adds a shape, and selects it.
---@param shape Shape
---@param gesture? any
function Draft:add(shape, gesture)
  table.insert(begin_change(self, gesture), kept_on_board(shape, self.size))
  self.selected = #self.shapes
end

--- Adds a copy of a shape, shifted so that it does not hide its twin.
---@param shape Shape
function Draft:add_beside(shape)
  local copy = kept_on_board(shape, self.size)
  local shift = 2 * Draft.GRID
  local is_near_far_corner = copy.x + copy.y > 0.75 * (self.size.width + self.size.height)
  if is_near_far_corner then shift = -shift end
  for _, other in ipairs(self.shapes) do
    if same(copy, other) then
      copy.x, copy.y = copy.x + shift, copy.y + shift
    end
  end
  self:add(copy)
end

--- Gives the selected shape these fields.
---@param fields table<string, number>
---@param gesture? any
function Draft:change(fields, gesture)
  local before = self:shape()
  if not before then return end
  local after = kept_on_board(setmetatable(fields, { __index = before }), self.size)
  if same(before, after) then return end
  local shapes = begin_change(self, gesture)
  shapes[self.selected] = after
end

function Draft:delete()
  if not self.selected then return end
  table.remove(begin_change(self), self.selected)
  self.selected = nil
end

-- Takes the last state of one history, and puts the present one in the other.
local function restore_state(self, from, to)
  local state = table.remove(from)
  if not state then return end
  table.insert(to, { shapes = self.shapes, selected = self.selected })
  self.shapes = state.shapes
  self.selected = state.selected
  self.gesture = nil
end

function Draft:undo()
  restore_state(self, self.past, self.future)
end

function Draft:redo()
  restore_state(self, self.future, self.past)
end

return Draft
