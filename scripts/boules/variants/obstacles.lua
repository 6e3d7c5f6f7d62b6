-- Obstacles: circles and rectangles that no ball may touch.

local game = require "boules.game"
local levels = require "engine.levels"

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
    if settings.level ~= "random" then files.level(levels.path(settings.level)) end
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

function obstacles:started(match)
  local name = self.settings.level
  local level = name == "random" and random_level() or files.level(levels.path(name))
  self.state.level, self.state.shapes = name, levels.fit(level, match.board)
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

function obstacles.setup(_, settings, height)
  local problem
  ui.label({ fr = "Choisissez un niveau.", en = "Choose a level." }, { color = ui.theme.muted, height = 24 })
  settings.level, problem = levels.choose(settings.level, game.config.board, height - 36)
  return problem
end

return obstacles
