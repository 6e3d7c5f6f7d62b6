-- Hanged or not, and for a winner, a line in the score table.

local Round = require "pendu.round"
local View = require "pendu.view"
local messages = require "pendu.messages"
local page = require "engine.page"
local preferences = require "engine.preferences"
local regles = require "pendu.regles"
local scenes = require "engine.scenes"

local screen = {}

local theme = ui.theme

---@param view RoundView
---@param for_two boolean
function screen:enter(view, for_two)
  self.view, self.round, self.for_two = view, view.round, for_two
  self.again = for_two and "secret" or "board"
  -- Two players take turns, so the last name would be the wrong one.
  self.name = for_two and "" or preferences.get("name", "")
end

-- A score that is not saved yet would be lost.
function screen:keep()
  return self.round:won() and { round = self.round:save(), for_two = self.for_two } or nil
end

function screen:resume(kept)
  self:enter(View.new(Round.load(kept.round)), kept.for_two)
end

function screen:update(dt)
  self.view:update(dt)
end

function screen:save_score(name)
  local saved, problem = engine.try(regles.score, name, self.round:tries_left())
  if not saved then
    self.problem = problem
    return
  end
  if not self.for_two then preferences.set("name", name) end
  scenes.go("scores", self.again)
end

function screen:draw_score()
  ui.label(messages.score(self.round:tries_left()), { size = ui.phone() and 15 or nil, align = "center", color = theme.accent })
  if not ui.phone() then ui.space(0) end
  ui.row({ 3, 2 }, function()
    local entered
    self.name, entered = ui.field(self.name, { hint = { fr = "Ton nom", en = "Your name" }, max = 20, focus = true })
    local name = text.trim(self.name)
    local pressed = ui.button({ fr = "Enregistrer", en = "Save score" }, { primary = true, disabled = name == "" })
    if (entered or pressed) and name ~= "" then self:save_score(name) end
  end)
end

function screen:draw(width, height)
  local won = self.round:won()
  self.view:draw(width, height, function(menu)
    ui.card({ padding = 28, gap = ui.phone() and 4 or nil }, function()
      local color = won and theme.good or theme.bad
      local size = ui.phone() and 20 or 30
      ui.label(messages.verdict(won), { size = size, height = size + 14, font = "bold", align = "center", color = color })
      ui.label(messages.answer(self.round.word), { size = ui.phone() and 15 or nil, align = "center" })
      if won then self:draw_score() end
    end)
    local style = { primary = not won, height = ui.phone() and 46 or 56, size = 20 }
    if ui.button({ fr = "Mot suivant", en = "Next word" }, style) then scenes.go(self.again) end
    if ui.button("Menu", menu) then scenes.go "menu" end
  end, 240)
  local title = { fr = "Le score n'a pas été enregistré", en = "The score was not saved" }
  if self.problem and page.message(title, self.problem) then self.problem = nil end
end

return screen
