-- The end of a series: who won it, the scores, and each of its boards.

local Series = require "morpion.series"
local View = require "morpion.view"
local page = require "engine.page"
local scenes = require "engine.scenes"
local words = require "morpion.words"

local screen = {}

local theme = ui.theme

---@param series Series
function screen:enter(series)
  self.series, self.age, self.confetti = series, 0, {}
  local leader = series:leader()
  if not leader or series.level and leader == "O" then return end
  audio.play "win"
  for index = 1, 50 do
    self.confetti[index] = { x = math.random(), y = -math.random(), speed = 0.5 + math.random() / 2, mark = leader }
  end
end

function screen:update(dt)
  self.age = self.age + dt
end

local function title(series)
  local leader = series:leader()
  if not leader then return { fr = "Égalité dans la série", en = "The series is tied" } end
  if series.level and leader == "X" then return { fr = "Tu remportes la série !", en = "You win the series!" } end
  if series.level then return { fr = "L'ordinateur remporte la série", en = "The computer wins the series" } end
  return { fr = "Joueur " .. leader .. " remporte la série !", en = "Player " .. leader .. " wins the series!" }
end

-- With no player, the draws.
local function draw_score(series, player)
  local leads = player and player == series:leader()
  local color = leads and gfx.mix(theme.surface, View.colors[player], 0.2) or nil
  ui.card({ color = color, gap = 4, padding = ui.phone() and 8 or nil }, function()
    local scale = ui.phone() and 0.55 or 1
    local rect = ui.space(52 * scale)
    local x, y = rect.x + rect.width / 2, rect.y + 26 * scale
    if player then
      View.mark(player, x, y, 22 * scale)
    else
      gfx.text("=", x, y, theme.muted, { size = 48 * scale, font = "bold", align = "center", valign = "middle" })
    end
    ui.label(series:score(player), { size = 56 * scale, font = "bold", align = "center", height = 68 * scale })
    local name = player and words.player(series, player) or { fr = "Matchs nuls", en = "Draws" }
    ui.label(name, { size = 20 * scale, align = "center", color = theme.muted, height = ui.phone() and 36 or 28 })
  end)
end

local function draw_boards(matches, rect)
  local columns = math.min(#matches, #matches == 7 and 4 or 5)
  if ui.phone() == "upright" then columns = math.ceil(math.sqrt(#matches)) end
  local rows = math.ceil(#matches / columns)
  local step = math.min(rect.width / columns, rect.height / rows, 260)
  for index, match in ipairs(matches) do
    local row, column = (index - 1) // columns, (index - 1) % columns
    local in_row = math.min(columns, #matches - row * columns)
    local x = rect.x + (rect.width - in_row * step) / 2 + column * step
    local y = rect.y + (rect.height - rows * step) / 2 + row * step
    View.still(match.plateau, x + 0.08 * step, y + 0.08 * step, 0.84 * step)
  end
end

function screen:draw(width, height)
  local series = self.series
  local options = {
    title = title(series),
    back_label = "Menu",
    back = function()
      scenes.go "menu"
    end,
    next_label = { fr = "Rejouer", en = "Replay" },
    next = function()
      scenes.go("board", Series.new(series))
    end,
  }
  page.draw(width, height, options, function(room)
    local scores = ui.row(3, function()
      draw_score(series, "X")
      draw_score(series, nil)
      draw_score(series, "O")
    end)
    draw_boards(series.finished, ui.space(room - scores.height - theme.gap))
  end)
  for _, piece in ipairs(self.confetti) do
    local y = piece.y + piece.speed * self.age
    if y < 1.1 then View.mark(piece.mark, piece.x * width + 14 * math.sin(9 * y), y * height, 10 * piece.speed) end
  end
end

return screen
