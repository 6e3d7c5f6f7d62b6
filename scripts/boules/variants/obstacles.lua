-- Obstacles: circles and rectangles that no ball may touch.

local editor = require "engine.editor"
local game = require "boules.game"
local levels = require "engine.levels"
local scenes = require "engine.scenes"

local MARGIN = 1 -- a ball closer than this touches
local TOUCHING = 1e-9

local obstacles = variant {
  title = "Obstacles",
  about = { fr = "Des murs et des plots à ne pas toucher.", en = "Walls and posts that must not be touched." },
  settings = {
    level = {
      default = "random",
      choices = { "random", "facile", "intermediaire", "difficile" },
      file = true,
      title = { fr = "Niveau", en = "Level" },
      labels = {
        random = { fr = "Hasard", en = "Random" },
        facile = { fr = "Facile", en = "Easy" },
        intermediaire = { fr = "Moyen", en = "Medium" },
        difficile = { fr = "Difficile", en = "Hard" },
      },
    },
  },
  reasons = { obstacle = { fr = "Touche un obstacle", en = "Touches an obstacle" } },
  -- A faulty level is explained before any play.
  validate = function(settings)
    if settings.level ~= "random" then levels.load(settings.level) end
  end,
}

local function random_shape()
  if math.random(2) == 1 then
    return { x = math.random(100, 700), y = math.random(100, 700), radius = math.random(25, 65) }
  end
  local long, short = math.random(90, 200), math.random(30, 70)
  local lying = math.random(2) == 1
  local width, height = lying and long or short, lying and short or long
  return { x = math.random(35, 765 - width), y = math.random(35, 765 - height), width = width, height = height }
end

local function random_level()
  local level, count = { size = { width = 800, height = 800 }, obstacles = {} }, math.random(4, 7)
  while #level.obstacles < count do
    local shape, apart = random_shape(), true
    for _, other in ipairs(level.obstacles) do
      apart = apart and geom.gap(shape, other.circle or other.rect) > 20
    end
    if apart then table.insert(level.obstacles, shape.radius and { circle = shape } or { rect = shape }) end
  end
  return level
end

local function level_named(name)
  return name == "random" and random_level() or levels.load(name)
end

function obstacles:started(match)
  local name = self.settings.level
  self.state.level, self.state.shapes = name, levels.fit(level_named(name), match.board)
end

-- An edited level shows at once. A random one is not drawn again, and a loaded match keeps its own.
function obstacles:reloaded(match)
  local still_random = self.settings.level == "random" and self.state.level == "random"
  if not (still_random or match.loaded) then self:started(match) end
end

function obstacles:room(_match, room, ball)
  for _, shape in ipairs(self.state.shapes) do
    room = math.min(room, geom.gap(ball, shape) - MARGIN)
  end
  return room
end

function obstacles:refuse(match, ball)
  if self:room(match, math.huge, ball) < -TOUCHING then return "obstacle" end
end

function obstacles:draw_background()
  levels.draw(self.state.shapes)
end

-- Opens the editor on a level, or on an empty board.
local function edit(name, seats)
  editor.open {
    board = game.config.board,
    level = name and level_named(name),
    file = name ~= "random" and name or nil,
    try = function(level)
      local settings = game:flatten(game.config)
      settings.variants.obstacles = { level = levels.hold(level) }
      scenes.nest("board", require("boules.match").new(settings, seats))
    end,
    saved = function(path)
      game.config.variants.obstacles.level = path
    end,
  }
end

function obstacles.setup(_, settings, height, seats)
  if editor.was_interrupted() then edit(nil, seats) end
  local problem
  settings.level, problem = levels.choose(settings.level, game.config.board, height - 62)
  local own = levels.own(settings.level)
  ui.row(4, function()
    if ui.button { fr = "Nouveau niveau", en = "New level" } then edit(nil, seats) end
    if ui.button({ fr = "Modifier", en = "Edit" }, { disabled = problem ~= nil }) then edit(settings.level, seats) end
    if own and ui.button { fr = "Effacer", en = "Delete" } then
      editor.ask_to_delete(own, function()
        settings.level = "random"
      end)
    end
  end, { upright = own and 3 or 2 })
  return problem
end

return obstacles
