-- A game's first screen: its title and buttons, and a checkbox for each variant found.

local data = require "engine.data"
local page = require "engine.page"
local preferences = require "engine.preferences"
local scenes = require "engine.scenes"
local settings = require "engine.settings"
local ticks = require "engine.ticks"

local menu = {}

local WIDTH, MARGIN = 1030, 24

local theme = ui.theme

--- A checkbox for each of a game's variants, in a column that scrolls. It changes `game.config`, whose ticks
--- are kept for the next run, or `chosen` if given. It returns true when it did.
--- Example: require("engine.menu").variants(require "boules.game", 400)
---@param game Game
---@param height number
---@param chosen? table
---@return boolean
function menu.variants(game, height, chosen)
  local changed, names = false, {}
  chosen = chosen or game.config
  -- The user's own come first, where they are seen without scrolling.
  for _, own in ipairs { true, false } do
    for _, name in ipairs(data.keys(game.variants)) do
      if game.variants[name].own == own then table.insert(names, name) end
    end
  end
  ui.scroll({ height = height, gap = 4 }, function()
    for _, name in ipairs(names) do
      local one, on = game.variants[name], chosen.variants[name] and chosen.variants[name].enabled or false
      local about = one.about or one.folder or name .. ".lua"
      if ui.checkbox(one.title, on, { about = about, aside = name }) ~= on then
        local before = ticks.current(game)
        game:switch(name, not on, chosen)
        ticks.keep(game, before)
        changed = true
      end
    end
  end)
  return changed
end

local function create_variant(self, game)
  local name, path
  local ok, problem = engine.try(function()
    name, path = game:create_variant()
  end)
  self.to_tick = name
  self.message = not ok
      and { title = { fr = "La variante n'a pas été créée", en = "The variant was not created" }, text = problem }
    or {
      title = { fr = "Ta variante est prête", en = "Your variant is ready" },
      text = {
        fr = "Elle est cochée, et se trouve dans ce fichier :\n\n"
          .. path
          .. "\n\nS'il ne s'ouvre pas tout seul, ouvre-le avec un éditeur de texte. Modifie-le et enregistre : le jeu change aussitôt, même en pleine partie.",
        en = "It is ticked, and lives in this file:\n\n"
          .. path
          .. "\n\nIf it does not open by itself, open it in a text editor. Edit it and save: the game changes at once, even during a match.",
      },
    }
end

local function draw_variants(self, game, x, y, width, height)
  ui.card({ x = x, y = y, width = width }, function()
    ui.label({ fr = "Variantes", en = "Variants" }, { size = 22, font = "bold", height = 30 })
    local room = height - 40 - 30 - theme.gap
    if not sys.can_edit() then return menu.variants(game, room) end
    menu.variants(game, room - theme.height - theme.gap)
    if ui.button { fr = "Créer ma variante", en = "Create my variant" } then create_variant(self, game) end
  end)
end

---@class MenuOptions
---@field tagline? Text
---@field picture? fun(rect: Rect)
---@field play? function
---@field buttons? function # calls `ui.button` for each of the game's other screens

--- Makes the scene of a game's main menu, with Play, Settings, Quit, the variants and "Create my variant".
--- `picture` draws in the rectangle it is given, and `buttons` may add two buttons. If `play` returns a text,
--- it is shown as the reason why the game cannot start.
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
    local tall = math.min(height - 64, 760)
    local x, y = (width - WIDTH) // 2, (height - tall) // 2
    ui.column({ x = x, y = y, width = 480 }, function()
      ui.label(game.title, { size = 44, font = "bold", height = 60 })
      ui.label(options.tagline or "", { color = theme.muted, height = 24 })
      local picture =
        ui.space(tall - 60 - 24 - 60 - (options.buttons and 2 or 1) * (theme.height + theme.gap) - 3 * theme.gap)
      if options.picture then options.picture(picture) end
      if ui.button({ fr = "Jouer", en = "Play" }, { primary = true, height = 60, size = 24 }) then
        local ok, problem = engine.try(function()
          return select(2, game:problem(game.config))
        end)
        if ok and not problem and options.play then problem = options.play() end
        if problem then
          self.message = { title = { fr = "Un réglage ne va pas", en = "A setting is wrong" }, text = problem }
        end
      end
      if options.buttons then ui.row(2, options.buttons) end
      ui.row(2, function()
        if ui.button { fr = "Réglages", en = "Settings" } then scenes.push "settings" end
        if ui.button { fr = "Quitter", en = "Quit" } then engine.quit() end
      end)
    end)
    draw_variants(self, game, x + 520, y, 510, tall)
    if self.message and page.message(self.message.title, self.message.text) then self.message = nil end
  end

  return scene
end

return menu
