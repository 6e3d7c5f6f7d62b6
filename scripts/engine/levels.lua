-- Levels of circles and rectangles: finding them, fitting them to a board, and choosing one.

local core = require "engine.ui.core"
local data = require "engine.data"
local declared = require "engine.game"

local levels = {}

local theme = ui.theme

local ORDER = "assets/levels/order.txt" -- names the built-in levels, one a line
local HELD = "levels/#held.yaml" -- no level is saved or listed under this name
local RIM = 3 -- the width of an obstacle's rim
local RIM_COLOR = "#8d96b5"
local INSIDE_COLOR = "#59627f"

local held = nil -- the level given to `levels.hold`

--- The file of a level, given its name or its path.
--- Example: print(require("engine.levels").path "facile") --> levels/facile.yaml
---@param name string
---@return string
function levels.path(name)
  local is_a_path = name:find "[./\\]"
  if is_a_path then return name end
  return "levels/" .. name .. ".yaml"
end

--- A level, given its name or its path.
--- Example: print(require("engine.levels").load("facile").size.width) --> 800
---@param name string
---@return Level
function levels.load(name)
  if name == HELD and held then return held end
  return files.level(levels.path(name))
end

--- Returns a name under which `load` gives a level that has no file, until the next call.
--- Example:
--- local levels = require "engine.levels"
--- print(#levels.load(levels.hold { obstacles = {} }).obstacles) --> 0
---@param level Level
---@return string
function levels.hold(level)
  held = level
  return HELD
end

--- The built-in levels by name, from the easiest, then the paths of the others in `levels/`, then those in each
--- variant's own `levels/`.
--- Example: print(require("engine.levels").list()[1]) --> facile
---@return string[]
function levels.list()
  local names = {}
  local listed = {}
  for name in files.read(ORDER):gmatch "[^\n]+" do
    table.insert(names, name)
    listed[name .. ".yaml"] = true
  end
  local function add(folder, left_out)
    for _, file in ipairs(sys.list_files(folder)) do
      if file:find "%.ya?ml$" and not left_out[file] then table.insert(names, folder .. "/" .. file) end
    end
  end
  add("levels", listed)
  if not declared.game then return names end
  for _, variant in ipairs(sys.list_variants(declared.game.name)) do
    if variant.folder then add(variant.folder .. "/levels", {}) end
  end
  return names
end

--- The NAME of a level's file if that is the project's own `levels/NAME.yaml`, given its name or its path; else nil.
--- Example: print(require("engine.levels").own "facile") --> nil
---@param name string
---@return string?
function levels.own(name)
  local stem = levels.path(name):match "^levels/([^/\\]+)%.yaml$"
  local is_built_in = name == "random" or name == HELD or data.find(levels.list(), stem)
  if is_built_in then return nil end
  return stem
end

--- A level's obstacles as `geom` shapes, for a board of this size. Positions and rectangles scale per axis, and
--- radii by the smaller factor.
--- Example:
--- local levels = require "engine.levels"
--- local shapes = levels.fit(files.level(levels.path "facile"), { width = 400, height = 400 })
---@param level Level
---@param board { width: number, height: number }
---@return Shape[]
function levels.fit(level, board)
  local size = level.size or board
  local shapes = {}
  local across, down = board.width / size.width, board.height / size.height
  for index, obstacle in ipairs(level.obstacles) do
    local shape = obstacle.circle or obstacle.rect --[[@as Shape]]
    shapes[index] = { x = shape.x * across, y = shape.y * down }
    if obstacle.circle then
      shapes[index].radius = shape.radius * math.min(across, down)
    else
      shapes[index].width = shape.width * across
      shapes[index].height = shape.height * down
    end
  end
  return shapes
end

-- Draws shapes less a margin all round.
local function draw_shrunk(shapes, margin, color)
  for _, shape in ipairs(shapes) do
    if shape.radius then
      gfx.circle(shape.x, shape.y, shape.radius - margin, color)
    elseif math.min(shape.width, shape.height) > 2 * margin then
      gfx.rect(shape.x + margin, shape.y + margin, shape.width - 2 * margin, shape.height - 2 * margin, color)
    end
  end
end

--- Draws circles and rectangles as obstacles.
--- Example: require("engine.levels").draw { { x = 100, y = 100, radius = 40 } }
---@param shapes Shape[]
function levels.draw(shapes)
  -- All the rims come first, so that shapes which overlap look like one.
  draw_shrunk(shapes, 0, RIM_COLOR)
  draw_shrunk(shapes, RIM, INSIDE_COLOR)
end

-- The levels that `choose` shows, read again after each reload: this number differs at every load.
local generation = sys.unique()
local previews = {}

local function preview(name)
  if not previews[name] or previews[name].generation ~= generation then
    local ok, result = engine.try(levels.load, name)
    if ok then
      previews[name] = { generation = generation, level = result }
    else
      previews[name] = { generation = generation, problem = result }
    end
  end
  return previews[name].level, previews[name].problem
end

--- Deletes the project's `levels/NAME.yaml`. A level that is still held would make the next reload look for its file.
---@param name string
function levels.delete(name)
  files.delete_level(name)
  previews = {}
  -- This counts as the file's last reading, so that no notice says that the game still shows what it held.
  sys.note_reading("levels/" .. name .. ".yaml")
end

local function title_of(name, level)
  if name == "random" then return { fr = "Au hasard", en = "Random" } end
  local file_name = name:match "[^/\\]*$"
  local title = level and level.name or file_name
  if type(title) == "table" and not next(title) then return name end
  return title
end

-- Returns what is wrong with the level's file, if anything.
local function draw_card(card, name, board, chosen)
  local level, problem = nil, nil
  if name ~= "random" then
    level, problem = preview(name)
  end
  local fill = (card.hover or chosen) and theme.raised or theme.surface
  gfx.rect(card.x, card.y, card.width, card.height, fill, { radius = 14 })
  if chosen then gfx.rect(card.x, card.y, card.width, card.height, theme.accent, { radius = 14, outline = 3 }) end
  local side = card.width - 28
  local scale = side / math.max(board.width, board.height)
  local x = card.x + 14 + (side - board.width * scale) / 2
  local y = card.y + 14 + (side - board.height * scale) / 2
  gfx.transform({ x = x, y = y, scale = scale }, function()
    gfx.rect(0, 0, board.width, board.height, theme.sunken, { radius = 6 / scale })
    if level then
      gfx.clip(0, 0, board.width, board.height, function()
        levels.draw(levels.fit(level, board))
      end)
    end
  end)
  if not level then
    local style = { size = 72, font = "bold", align = "center", valign = "middle" }
    local sign = problem and "!" or "?"
    local color = problem and theme.bad or theme.muted
    gfx.text(sign, card.x + card.width / 2, card.y + 14 + side / 2, color, style)
  end
  local caption = { x = card.x + 10, y = card.y + side + 18, width = card.width - 20, height = 36 }
  caption.align = "center"
  caption.font = "bold"
  ui.label(title_of(name, level), caption)
  return problem
end

--- Shows `"random"` and every level as pictures, in a column of this height. Returns the one chosen, and what is
--- wrong with its file, if anything.
--- Example:
--- local level = "facile"
--- function draw() level = require("engine.levels").choose(level, { width = 800, height = 800 }, 400) end
---@param chosen string
---@param board { width: number, height: number }
---@param height number
---@return string chosen, string? problem
function levels.choose(chosen, board, height)
  local names = { "random", table.unpack(levels.list()) }
  local problem = nil
  for index = 2, #names do
    if chosen ~= "random" and levels.path(chosen) == levels.path(names[index]) then chosen = names[index] end
  end
  if not data.find(names, chosen) then table.insert(names, chosen) end
  ui.scroll({ height = height }, function()
    local width = ui.width()
    local columns = ui.phone() == "upright" and 2 or 4
    ui.row(columns, function()
      for _, name in ipairs(names) do
        local card = ui.area { height = (width - (columns - 1) * theme.gap) / columns + 36 }
        if card.clicked then chosen = name end
        local wrong = draw_card(card, name, board, name == chosen)
        if name == chosen then
          problem = wrong
          core.in_view = core.in_view or card
        end
      end
    end)
  end)
  return chosen, problem
end

return levels
