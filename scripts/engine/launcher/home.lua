-- The launcher's first screen: a tab each for the games, the courses and the examples. Private.

local common = require "engine.common"
local core = require "engine.ui.core"
local dialogs = require "engine.launcher.dialogs"
local host = require "engine.launcher.host"
local page = require "engine.page"
local scenes = require "engine.scenes"
local tile = require "engine.launcher.tile"

local home = {}

local theme = ui.theme

local WIDTH = 1136
local COLUMNS = 4
local TABS = { "games", "courses", "examples" }
local TAB_NAMES = {
  games = { fr = "Jeux", en = "Games" },
  courses = { fr = "Cours", en = "Courses" },
  examples = { fr = "Exemples", en = "Examples" },
}
local TITLES = {
  games = { fr = "À quoi joue-t-on ?", en = "What shall we play?" },
  courses = { fr = "Qu'apprend-on ?", en = "What shall we learn?" },
  examples = { fr = "Comment fait-on ?", en = "How is it done?" },
}

local example_titles = files.yaml "assets/launcher/examples.yaml"

--- `by_tabs` is whether the user came through the tabs, which then keep the focus.
---@param tab string
---@param by_tabs? boolean
function home:enter(tab, by_tabs)
  self.tab = tab
  self.by_tabs = by_tabs
  self.catalogue = host.ask "catalogue"
end

function home:update()
  if host.follow() then self.catalogue = host.ask "catalogue" end
end

-- What to do once a dialog has written something and started its game.
local function when_created(self)
  return function(game)
    host.note_window(game)
    self.catalogue = host.ask "catalogue"
  end
end

-- Returns the tile, the game's title and its preview.
local function draw_playable(game, title)
  local placed = tile.place()
  local preview = host.preview(game.path, placed.visible)
  local own_title = preview and preview.title
  title = title or common.capitalised(own_title or game.name)
  if placed.visible then
    tile.title(placed, title)
    tile.picture(placed.picture, preview)
    if host.is_playing(game.path) then tile.badge(placed.picture, { fr = "Ouvert", en = "Open" }) end
  end
  if placed.clicked then host.play(game.path) end
  return placed, title, preview
end

local function draw_game(self, game)
  if tile.skip_if_far(2) then return end
  local placed, title, preview = draw_playable(game)
  local foot = placed.foot
  local split = 100
  if tile.button({ fr = "Modifier", en = "Edit" }, core.inset(foot, 0, foot.width - split), game.has_files) then
    self.dialog = dialogs.edit(game)
  end
  local rest = core.inset(foot, game.has_files and split + 6 or 0, 0)
  local takes_variants = preview and preview.takes_variants
  if tile.button({ fr = "Nouvelle variante", en = "New variant" }, rest, takes_variants) then
    self.dialog = dialogs.new_variant(game, title, when_created(self))
  end
  if preview and not takes_variants and game.has_files then
    core.caption(game.path, core.inset(rest, 4), theme.muted, { size = 13, align = "right" })
  end
end

local function draw_example(self, example)
  local placed = draw_playable(example, example_titles[example.name])
  if tile.button({ fr = "Modifier une copie", en = "Edit a copy" }, placed.foot, true) then
    self.dialog = dialogs.new_game(self.catalogue.folder, example.path, when_created(self))
  end
end

local function draw_course(_, course)
  local placed = tile.place()
  tile.title(placed, course.title)
  if course.game then
    tile.picture(placed.picture, host.preview(course.game, placed.visible))
  elseif course.code then
    tile.code(placed.picture, course.code)
  else
    tile.picture(placed.picture, { has_failed = true })
  end
  if course.count then
    local foot = core.inset(placed.foot, 4)
    ui.gauge({ fr = "Exercices", en = "Exercises" }, course.done / course.count, {
      x = foot.x,
      y = foot.y - 2,
      width = foot.width,
      height = foot.height,
      shown = course.done .. " / " .. course.count,
      color = theme.good,
    })
  end
  if placed.clicked and host.try("open_course", { course = course.path }) then scenes.go "lesson" end
end

local function draw_section(self, heading, items, draw_item)
  if not items[1] then return end
  ui.label(heading, { size = 20, font = "bold", color = theme.accent, height = 30 })
  ui.row(COLUMNS, function()
    for _, item in ipairs(items) do
      draw_item(self, item)
    end
  end)
end

local function draw_tab(self)
  local catalogue = self.catalogue
  if self.tab == "games" then
    draw_section(self, { fr = "Dans ce dossier", en = "In this folder" }, catalogue.own, draw_game)
    draw_section(self, { fr = "Jeux fournis", en = "Built-in games" }, catalogue.built_in, draw_game)
  elseif self.tab == "examples" then
    local heading = { fr = "Une idée par exemple, en une page de code", en = "One idea each, in a page of code" }
    draw_section(self, heading, catalogue.examples, draw_example)
  else
    local heading = { fr = "Des exercices qui se corrigent tout seuls", en = "Exercises that check themselves" }
    draw_section(self, heading, catalogue.courses, draw_course)
    ui.space(0)
    ui.label({
      fr = "Tu écris le code dans ton éditeur de texte. À chaque enregistrement, cette fenêtre te dit ce qui marche.\n"
        .. "Tu peux t'arrêter quand tu veux : le cours reprendra là où tu en étais.",
      en = "You write the code in your text editor. Each time you save, this window tells you what works.\n"
        .. "Stop whenever you like: the course will go on from where you were.",
    }, { color = theme.muted })
  end
end

---@param width number
---@param height number
function home:draw(width, height)
  local left = (width - WIDTH) // 2
  local tab = self.tab
  local options = { title = TITLES[self.tab], width = WIDTH }
  options.back = engine.quit
  options.back_label = { fr = "Quitter", en = "Quit" }
  options.next_label = { fr = "Nouveau jeu", en = "New game" }
  function options.next()
    self.dialog = dialogs.new_game(self.catalogue.folder, nil, when_created(self))
  end
  page.draw(width, height, options, function(room)
    local place = { x = left + WIDTH - 450, y = 32, width = 450, labels = TAB_NAMES, focus = self.by_tabs }
    tab = ui.choice(self.tab, TABS, place)
    ui.scroll({ height = room }, function()
      draw_tab(self)
    end)
  end)
  local beside_new_game = { x = left + WIDTH - 400, y = height - 78, width = 170 }
  if ui.button({ fr = "Atelier", en = "Workshop" }, beside_new_game) then
    self.dialog = dialogs.workshop(self.catalogue, function()
      self.catalogue = host.ask "catalogue"
    end)
  end
  local between_buttons = { x = left + 190, y = height - 78, width = WIDTH - 610, height = theme.height }
  core.caption(self.catalogue.folder, between_buttons, theme.muted, { size = 14, align = "center" })

  if not self.dialog then
    host.draw_problem()
  elseif self.dialog() then
    self.dialog = nil
  end
  if tab ~= self.tab then scenes.go("home", tab, true) end
end

return home
