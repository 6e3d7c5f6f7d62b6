-- The result, beside the final board.

local Match = require "boules.match"
local View = require "boules.view"
local game = require "boules.game"
local layout = require "boules.screens.layout"
local scenes = require "engine.scenes"
local words = require "boules.words"

local screen = {}

local theme = ui.theme

---@param match Match
---@param save? string # the name of the save that it came from
function screen:enter(match, save)
  self.match, self.save, self.view, self.winner = match, save, View.new(match), match:winner()
  self.filled = 0
  timer.tween(0.9, self, { filled = 1 }, { easing = "ease_out" })
  audio.play(self.winner and "win" or "coin")
end

local function draw_winner(match, winner)
  local rect, circles = ui.space(96), {}
  for player = 1, match.players do
    if player == winner or not winner then
      table.insert(circles, { y = rect.y + 52, radius = winner and 42 or 30, color = match:color(player) })
    end
  end
  for index, circle in ipairs(circles) do
    circle.x = rect.x + rect.width / 2 + (index - (#circles + 1) / 2) * 64
  end
  View.draw_balls(circles, 1)
  if winner then
    gfx.text("★", circles[1].x, circles[1].y, "white", { size = 44, align = "center", valign = "middle" })
  end
  local name = winner and words.player(match, winner)
  local title = name and { fr = name .. " gagne !", en = name .. " wins!" } or { fr = "Match nul", en = "It's a draw" }
  ui.label(title, { size = 28, font = "bold", align = "center" })
end

local function draw_areas(match, filled)
  local best = 1
  for player = 1, match.players do
    best = math.max(best, match:score(player))
  end
  for player = 1, match.players do
    local area, score = match:area(player), match:score(player)
    ui.gauge(
      words.player(match, player),
      filled * score / best,
      { color = match:color(player), shown = words.area(match, area) }
    )
    if score ~= area then
      ui.label(
        tr { fr = "Score : ", en = "Score: " } .. words.number(score),
        { size = 15, align = "right", color = theme.accent }
      )
    end
  end
end

local function replay(match)
  -- A loaded match is played again with its own settings, as long as they still hold.
  local ok, again = pcall(Match.new, match.settings, match.seats)
  scenes.go("board", ok and again or Match.new(game.config, match.seats))
end

local function draw_trial_buttons(self)
  if ui.button({ fr = "Terminer l'essai", en = "End the trial" }, { primary = true, key = "escape" }) then
    scenes.unnest()
  end
  if ui.button { fr = "Rejouer", en = "Replay" } then replay(self.match) end
end

local function draw_buttons(self)
  if scenes.nested() then return draw_trial_buttons(self) end
  if ui.button({ fr = "Rejouer", en = "Replay" }, { primary = true }) then replay(self.match) end
  ui.row(2, function()
    if ui.button("Menu", { key = "escape" }) then scenes.go "menu" end
    if ui.button { fr = "Quitter", en = "Quit" } then engine.quit() end
  end)
  if self.save and ui.button { fr = "Effacer sa sauvegarde", en = "Delete its save" } then
    local deleted, problem = engine.try(store.delete, self.save)
    self.note = problem or { fr = "Sauvegarde effacée.", en = "The save was deleted." }
    if deleted then self.save = nil end
  end
  if self.note then ui.label(self.note, { size = 15, color = theme.muted, align = "center" }) end
end

function screen:draw(width, height)
  gfx.clear(theme.background)
  local board, side = layout(self.match, width, height)
  self.view:draw(self.match, board)
  ui.column({ x = side.x, y = side.y, width = side.width }, function()
    ui.card({}, function()
      draw_winner(self.match, self.winner)
      draw_areas(self.match, self.filled)
    end)
    draw_buttons(self)
  end)
end

return screen
