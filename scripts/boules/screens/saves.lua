-- The saved matches, by date, each with its picture.

local View = require "boules.view"
local game = require "boules.game"
local page = require "engine.page"
local saves = require "boules.saves"
local scenes = require "engine.scenes"

local screen = {}

local theme = ui.theme

local PICTURE = 110

function screen:enter()
  self.saves = saves.list()
end

screen.reloaded = screen.enter

local function size(rect)
  return rect.width .. " × " .. rect.height
end

local function resume(save)
  local window = save.match.settings.window
  engine.resize(window.width, window.height)
  scenes.go("board", save.match, save.name)
end

local function load(self, save)
  local same_window = size(save.match.settings.window) == size(game.config.window)
  if same_window and size(save.match.board) == size(game.config.board) then
    resume(save)
  else
    self.resizing = save
  end
end

local function describe(match)
  local titles = {}
  for _, one in ipairs(match.variants.active) do
    table.insert(titles, tr(one.title))
  end
  local turns = table.concat(match.turns_left, " – ")
  ui.label({ fr = "Tours restants : " .. turns, en = "Turns left: " .. turns }, { size = 16, height = 22 })
  local variants = #titles > 0 and table.concat(titles, ", ") or { fr = "Sans variante", en = "No variant" }
  ui.label(variants, { size = 15, color = theme.muted })
end

local function draw_picture(match, rect)
  local side = ui.phone() and math.min(PICTURE, rect.width) or PICTURE
  View.new(match):draw(match, View.fit(match, { x = rect.x, y = rect.y, width = side, height = side }))
end

local function draw_buttons(self, save)
  local options = { primary = save == self.saves[1] and save.match ~= nil, disabled = not save.match }
  if ui.button({ fr = "Reprendre", en = "Resume" }, options) then load(self, save) end
  if ui.button { fr = "Effacer", en = "Delete" } then self.deleting = save end
end

local function draw_save(self, save)
  local is_upright = ui.phone() == "upright"
  local function buttons()
    draw_buttons(self, save)
  end
  ui.row(ui.phone() and { 1.6, 4, 2 } or { 1, 4.6, 1.5 }, function()
    local rect = ui.space(PICTURE)
    if save.match then
      -- A save that a variant cannot draw must not take the list down with it.
      local drawn, problem = engine.try(draw_picture, save.match, rect)
      if not drawn then
        save.match, save.problem = nil, saves.variant_failed(problem)
      end
    else
      gfx.text(
        "!",
        rect.x + PICTURE / 2,
        rect.y + PICTURE / 2,
        theme.bad,
        { size = 56, font = "bold", align = "center", valign = "middle" }
      )
    end
    ui.column({ gap = 6 }, function()
      local date = save.match and os.date(tr { fr = "%d/%m/%Y à %H:%M", en = "%Y-%m-%d at %H:%M" }, save.date)
      ui.label(date --[[@as string?]] or save.name .. ".yaml", { size = 20, font = "bold", height = 30 })
      if save.match then
        describe(save.match)
      else
        ui.label(save.problem, { size = 15, color = theme.bad })
      end
    end)
    if not is_upright then ui.column({}, buttons) end
  end, { upright = { 2, 3 } })
  if is_upright then ui.row(2, buttons) end
end

local function ask_to_resize(self, save)
  local window, board = size(save.match.settings.window), size(save.match.board)
  local message = {
    fr = ("Cette partie a été jouée dans une fenêtre de %s, sur un plateau de %s. Le jeu passe à cette taille."):format(
      window,
      board
    ),
    en = ("This match was played in a window of %s, on a board of %s. The game switches to that size."):format(
      window,
      board
    ),
  }
  if page.message({ fr = "Une autre taille", en = "Another size" }, message) then
    self.resizing = nil
    resume(save)
  end
end

local function ask_to_delete(self, save)
  local sure = page.confirm(
    { fr = "Effacer cette partie ?", en = "Delete this match?" },
    { fr = "Elle sera perdue pour de bon.", en = "It will be gone for good." },
    { fr = "Oui, effacer", en = "Yes, delete" }
  )
  if sure then
    self.problem = select(2, engine.try(store.delete, save.name))
    self.saves = saves.list()
  end
  if sure ~= nil then self.deleting = nil end
end

function screen:draw(width, height)
  local options = { title = { fr = "Parties enregistrées", en = "Saved matches" }, blocked = self.problem }
  function options.back()
    scenes.go "menu"
  end
  page.draw(width, height, options, function(room)
    if #self.saves == 0 then
      return ui.label({
        fr = "Aucune pour l'instant. Pendant une partie, choisis Pause, puis Enregistrer et quitter.",
        en = "None yet. During a match, choose Pause, then Save and quit.",
      }, { color = theme.muted })
    end
    ui.scroll({ height = room - (ui.phone() and 0 or 40) }, function()
      for _, save in ipairs(self.saves) do
        ui.card({ padding = 16 }, function()
          draw_save(self, save)
        end)
      end
    end)
  end)
  if self.resizing then ask_to_resize(self, self.resizing) end
  if self.deleting then ask_to_delete(self, self.deleting) end
end

return screen
