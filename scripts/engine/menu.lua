-- A game's first screen: its title and buttons, and a checkbox for each variant found.

local core = require "engine.ui.core"
local data = require "engine.data"
local page = require "engine.page"
local phone = require "engine.phone"
local preferences = require "engine.preferences"
local scenes = require "engine.scenes"
local settings = require "engine.settings"
local ticks = require "engine.ticks"

local menu = {}

local WIDTH = 1030
local MARGIN = 24
local VARIANTS = { fr = "Variantes", en = "Variants" }
local CREATE = { fr = "Créer ma variante", en = "Create my variant" }
local NO_VARIANTS = { fr = "Ce jeu n'a pas de variante.", en = "This game has no variants." }
local NO_VARIANTS_YET = {
  fr = "Ce jeu n'a pas encore de variante. Le bouton ci-dessous écrit la première.",
  en = "This game has no variants yet. The button below writes the first one.",
}
local NO_HOOKS = {
  fr = "Une variante change un jeu par ses « hooks », et celui-ci n'en a pas encore.\n\n"
    .. 'Déclares-en un dans engine.game, puis appelle-le dans tes règles :\nhooks = { vitesse = "change" }\n\n'
    .. "Pour voir un exemple, tape dans un terminal :\nengine doc Set:call",
  en = 'A variant changes a game through its "hooks", and this one has none yet.\n\n'
    .. 'Declare one in engine.game, then call it in your rules:\nhooks = { speed = "change" }\n\n'
    .. "To see an example, type in a terminal:\nengine doc Set:call",
}

local theme = ui.theme

-- The user's own variants come first, where they are seen without scrolling.
local function own_first(game)
  local names = {}
  for _, own in ipairs { true, false } do
    for _, name in ipairs(data.keys(game.variants)) do
      if game.variants[name].own == own then table.insert(names, name) end
    end
  end
  return names
end

-- Returns whether one was clicked, which changes `config`.
local function draw_checkboxes(game, config)
  local changed = false
  for _, name in ipairs(own_first(game)) do
    local one = game.variants[name]
    local its_settings = config.variants[name]
    local is_on = its_settings and its_settings.enabled or false
    local about = one.about or one.folder or name .. ".lua"
    if ui.checkbox(one.title, is_on, { about = about, aside = name }) ~= is_on then
      local before = ticks.current(game)
      game:switch(name, not is_on, config)
      ticks.keep(game, before)
      changed = true
    end
  end
  return changed
end

-- Says why the list of variants is empty, or why a variant would do nothing. Only a game's author can act on that.
local function draw_advice(game)
  local has_variants = next(game.variants) ~= nil
  local advice = nil
  if not sys.can_edit() then
    if not has_variants then advice = NO_VARIANTS end
  elseif next(game.hooks) == nil then
    advice = NO_HOOKS
  elseif not has_variants then
    advice = NO_VARIANTS_YET
  end
  if advice then ui.label(advice, { size = 16, color = theme.muted }) end
end

--- A checkbox for each of a game's variants, in a column that scrolls if it is given a `height`. It changes
--- `game.config`, whose ticks are kept for the next run, or `chosen` if given. It returns true when it did.
--- Example: require("engine.menu").variants(require "boules.game", 400)
---@param game Game
---@param height? number
---@param chosen? table
---@return boolean
function menu.variants(game, height, chosen)
  local changed = false
  local container = height and ui.scroll or ui.column
  container({ height = height, gap = 4 }, function()
    changed = draw_checkboxes(game, chosen or game.config)
  end)
  return changed
end

local function create_variant(self, game)
  local name, path
  local ok, problem = engine.try(function()
    name, path = game:create_variant()
  end)
  self.to_tick = name
  if not ok then
    self.message =
      { title = { fr = "La variante n'a pas été créée", en = "The variant was not created" }, text = problem }
    return
  end
  local explanation = {
    fr = "Elle est cochée, et se trouve dans ce fichier :\n\n"
      .. path
      .. "\n\nS'il ne s'ouvre pas tout seul, ouvre-le avec un éditeur de texte. Modifie-le et enregistre : le jeu change aussitôt, même en pleine partie.",
    en = "It is ticked, and lives in this file:\n\n"
      .. path
      .. "\n\nIf it does not open by itself, open it in a text editor. Edit it and save: the game changes at once, even during a match.",
  }
  self.message = { title = { fr = "Ta variante est prête", en = "Your variant is ready" }, text = explanation }
end

local function draw_variants(self, game, x, y, width, height)
  ui.card({ x = x, y = y, width = width }, function()
    ui.label(VARIANTS, { size = 22, font = "bold", height = 30 })
    local room = height - 40 - 30 - theme.gap
    if sys.can_edit() then room = room - theme.height - theme.gap end
    ui.scroll({ height = room, gap = 4 }, function()
      draw_checkboxes(game, game.config)
      draw_advice(game)
    end)
    if sys.can_edit() and ui.button(CREATE) then create_variant(self, game) end
  end)
end

-- On a phone, the variants have a screen of their own.
local function draw_variants_page(self, game, width, height)
  local frame = { title = VARIANTS, next_label = "OK" }
  function frame.next()
    self.shows_variants = false
    core.reset()
  end
  page.draw(width, height, frame, function()
    menu.variants(game)
    draw_advice(game)
    if sys.can_edit() and ui.button(CREATE) then create_variant(self, game) end
  end)
end

local function play(self, game, options)
  local problem = settings.problem(game)
  if not problem and options.play then problem = options.play() end
  if problem then
    self.message = { title = { fr = "Un réglage ne va pas", en = "A setting is wrong" }, text = problem }
  end
end

local function variants_label(game)
  local ticked = 0
  for _, name in ipairs(game.order) do
    if game.config.variants[name].enabled then ticked = ticked + 1 end
  end
  if ticked == 0 then return tr(VARIANTS) end
  return tr(VARIANTS) .. " (" .. ticked .. ")"
end

local function draw_buttons(self, game, options)
  if ui.button({ fr = "Jouer", en = "Play" }, { primary = true, height = 60, size = 24 }) then
    play(self, game, options)
  end
  if phone.posture and ui.button(variants_label(game)) then
    self.shows_variants = true
    core.reset()
  end
  if options.buttons then ui.row(2, options.buttons) end
  ui.row(2, function()
    if ui.button { fr = "Réglages", en = "Settings" } then scenes.push "settings" end
    if ui.button { fr = "Quitter", en = "Quit" } then engine.quit() end
  end)
end

local function draw_on_desktop(self, game, options, width, height)
  local tall = math.min(height - 64, 760)
  local x, y = (width - WIDTH) // 2, (height - tall) // 2
  ui.column({ x = x, y = y, width = 480 }, function()
    ui.label(game.title, { size = 44, font = "bold", height = 60 })
    ui.label(options.tagline or "", { color = theme.muted, height = 24 })
    -- The picture gets what the title, the tagline, Play and the rows of buttons leave.
    local rows = options.buttons and 2 or 1
    local picture = ui.space(tall - 60 - 24 - 60 - rows * (theme.height + theme.gap) - 3 * theme.gap)
    if options.picture then options.picture(picture) end
    draw_buttons(self, game, options)
  end)
  draw_variants(self, game, x + 520, y, 510, tall)
end

local function draw_on_phone(self, game, options, width, height)
  local margin = 16
  local tall = 60 + (options.buttons and 3 or 2) * (theme.height + theme.gap)
  local buttons = { x = margin, y = height - margin - tall, width = width - 2 * margin }
  local cover = { x = margin, y = margin, width = buttons.width }
  local cover_bottom = buttons.y - margin
  if phone.posture == "sideways" then
    buttons = { x = width - margin - 280, y = (height - tall) // 2, width = 280 }
    cover.width = buttons.x - 2 * margin
    cover_bottom = height - margin
  end
  local heading = ui.column({ x = cover.x, y = cover.y, width = cover.width, gap = 2 }, function()
    ui.label(game.title, { size = 32, font = "bold", height = 44, align = "center" })
    ui.label(options.tagline or "", { size = 15, color = theme.muted, align = "center" })
  end)
  cover.y = cover.y + heading.height + phone.GAP
  cover.height = cover_bottom - cover.y
  -- The picture is drawn for the room that it has on a desktop.
  if options.picture then page.fit_picture(cover, 480, 340, options.picture) end
  ui.column(buttons, function()
    draw_buttons(self, game, options)
  end)
end

---@class MenuOptions
---@field tagline? Text
---@field picture? fun(rect: Rect)
---@field play? function
---@field buttons? function # calls `ui.button` for each of the game's other screens
---@field rests? boolean

--- Makes the scene of a game's main menu, with Play, Settings, Quit, the variants and "Create my variant".
--- `picture` draws in the rectangle it is given, and `buttons` may call `ui.button` twice. If `play` returns a text,
--- it is shown as the reason why the game cannot start. With `rests`, a menu that has looked the same for a second is
--- not drawn again until there is input or a saved file, which spares a battery. It never rests while a timer is
--- waiting, nor in a game that has its own `update` or `draw`.
--- Example:
--- local game = engine.game { name = "demo", title = "Demo" }
--- local scenes = require "engine.scenes"
--- scenes.add("menu", require("engine.menu").new(game, { play = function() print("go") end }))
--- function init() scenes.go("menu") end
---@param game Game
---@param options MenuOptions
---@return table
function menu.new(game, options)
  local scene = {}
  local settings_scene = settings.new(game)
  scenes.add("settings", settings_scene)
  scenes.needs_width(scene, WIDTH + 2 * MARGIN)
  scenes.needs_width(settings_scene, WIDTH + 2 * MARGIN)
  scenes.set_responsive(scene)
  scenes.set_responsive(settings_scene)
  if options.rests then scenes.set_resting(scene) end

  function scene.enter()
    audio.volume(preferences.get("volume", 1))
    audio.mute(preferences.get("muted", false))
    engine.resize(game.config.window.width, game.config.window.height)
  end

  function scene:draw(width, height)
    gfx.clear(theme.background)
    if game.variants[self.to_tick] then
      game:switch(self.to_tick, true)
      self.to_tick = nil
    end
    if not phone.posture then
      draw_on_desktop(self, game, options, width, height)
    elseif self.shows_variants then
      draw_variants_page(self, game, width, height)
    else
      draw_on_phone(self, game, options, width, height)
    end
    if self.message and page.message(self.message.title, self.message.text) then self.message = nil end
  end

  return scene
end

return menu
