-- A settings screen, built from what a game and its variants declare.

local data = require "engine.data"
local page = require "engine.page"
local preferences = require "engine.preferences"
local scenes = require "engine.scenes"

local settings = {}

local theme = ui.theme

local WINDOW = {
  width = { default = 1200, min = 400, max = 3840, order = 1, title = { fr = "Largeur", en = "Width" } },
  height = { default = 800, min = 400, max = 2160, order = 2, title = { fr = "Hauteur", en = "Height" } },
}

local function is_group(declared)
  return type(declared) == "table" and declared.default == nil
end

-- The keys of a group that are settings, by their `order` and then by name.
local function members(group)
  local keys = {}
  for _, key in ipairs(data.keys(group)) do
    -- These three keys describe the group itself, unless they have a default.
    local describes_group = key == "title" or key == "about" or key == "order"
    local has_default = type(group[key]) == "table" and group[key].default ~= nil
    if has_default or not describes_group then table.insert(keys, key) end
  end
  local function order(key)
    if type(group[key]) ~= "table" then return math.huge end
    return tonumber(group[key].order) or math.huge
  end
  table.sort(keys, function(a, b)
    if order(a) == order(b) then return a < b end
    return order(a) < order(b)
  end)
  return keys
end

local function is_whole(declared)
  for _, field in ipairs { "default", "min", "max" } do
    if math.type(declared[field]) == "float" then return false end
  end
  return not declared.decimals
end

-- A number is typed, and only taken once it is allowed. `typed` keeps the text until then.
local function number_field(value, declared, typed)
  if typed.value ~= value then typed.text = ("%.10g"):format(value) end
  typed.text = ui.field(typed.text, { max = 12 })
  local number = tonumber((typed.text:gsub(",", ".")))
  if number and is_whole(declared) then number = math.tointeger(number) end
  local is_in_range = number ~= nil and number >= (declared.min or -1e15) and number <= (declared.max or 1e15)
  local allowed = is_in_range or number == value
  typed.value = value
  if allowed then typed.value = number end
  return typed.value, not allowed
end

local function slider_options(declared)
  local span = declared.max - declared.min
  local options = { step = 0.01, curve = 1, shown = "" }
  if is_whole(declared) or span > 20 then
    options.step = 1
  elseif span > 2 then
    options.step = 0.1
  end
  -- When the default is near the low end of a wide range, small values get more of the track.
  if span > 20 and declared.default - declared.min < span / 4 then options.curve = 3 end
  return options
end

local function number_control(title, value, declared, typed)
  local wrong = false
  ui.row({ ui.phone() and 2.6 or 3, 1 }, function()
    if declared.min and declared.max then
      value = ui.slider(title, value, declared.min, declared.max, slider_options(declared))
    else
      ui.label(title, { size = 16, color = theme.muted, height = theme.height })
    end
    value, wrong = number_field(value, declared, typed)
  end)
  if not wrong then return value end
  local wanted = tr { fr = "un nombre", en = "a number" }
  if is_whole(declared) then wanted = tr { fr = "un nombre entier", en = "a whole number" } end
  if declared.min then wanted = wanted .. ", min. " .. declared.min end
  if declared.max then wanted = wanted .. ", max. " .. declared.max end
  return value, tr(title) .. tr { fr = " : il faut ", en = " must be " } .. wanted
end

local function is_a_file(path)
  local _, exists = engine.try(files.exists, path)
  return exists == true
end

local function word_control(title, value, declared)
  ui.label(title, { size = 16, color = theme.muted, height = 22 })
  if declared.choices then value = ui.choice(value, declared.choices, { labels = declared.labels }) end
  if declared.choices and not declared.file then return value end
  local listed = declared.choices and data.find(declared.choices, value)
  local hint = nil
  if declared.file and declared.choices then
    hint = { fr = "ou le chemin d'un fichier", en = "or the path of a file" }
  end
  local path = ui.field(listed and "" or value, { hint = hint })
  if path == "" and listed then return value end
  if path == "" and declared.choices then return declared.default end
  local names_a_file = declared.file and path ~= "" and not data.find(declared.choices or {}, path)
  if names_a_file and not is_a_file(path) then
    return path, { fr = "Le fichier " .. path .. " est introuvable.", en = "The file " .. path .. " was not found." }
  end
  return path
end

local function draw_group(self, group, values, path)
  for _, key in ipairs(members(group)) do
    local declared = group[key]
    if type(declared) ~= "table" then declared = { default = declared } end
    local title = declared.title or key
    local name = path .. "." .. key
    local problem = nil
    if is_group(declared) then
      ui.label(title, { size = 17, font = "bold" })
      draw_group(self, declared, values[key], name)
    elseif type(declared.default) == "boolean" then
      values[key] = ui.checkbox(title, values[key])
    elseif type(declared.default) == "number" and not declared.choices then
      self.typed[name] = self.typed[name] or {}
      values[key], problem = number_control(title, values[key], declared, self.typed[name])
    else
      values[key], problem = word_control(title, values[key], declared)
    end
    if declared.about and not is_group(declared) then ui.label(declared.about, { size = 14, color = theme.muted }) end
    self.problem = self.problem or problem
  end
end

local function section(self, title, group, values, path)
  if #members(group) == 0 then return end
  ui.card({}, function()
    ui.label(title, { size = 20, font = "bold", color = theme.accent })
    draw_group(self, group, values, path)
  end)
end

local function sound_section()
  ui.card({}, function()
    ui.label({ fr = "Son", en = "Sound" }, { size = 20, font = "bold", color = theme.accent })
    local percent = math.floor(audio.volume() * 100 + 0.5)
    audio.volume(ui.slider("Volume", percent, 0, 100, { step = 5, shown = percent .. " %" }) / 100)
    audio.mute(ui.checkbox({ fr = "Couper le son", en = "Mute" }, audio.mute()))
  end)
end

local function ticked_first(game)
  local names = {}
  for _, ticked in ipairs { true, false } do
    for _, name in ipairs(data.keys(game.variants)) do
      if game.config.variants[name].enabled == ticked then table.insert(names, name) end
    end
  end
  return names
end

local function restore(values, from)
  for key, value in pairs(from) do
    if type(value) == "table" and values[key] then
      restore(values[key], value)
    elseif key ~= "enabled" then
      values[key] = value
    end
  end
end

local function say_how_long(game)
  local lasting = {
    fr = "Ces réglages durent jusqu'à la fermeture du jeu.",
    en = "These settings last until the game is closed.",
  }
  if sys.can_edit() then
    local file = sys.show_beside_game(game.name .. ".yaml")
    lasting.fr = lasting.fr .. " Pour les garder, écris-les dans " .. file .. "."
    lasting.en = lasting.en .. " To keep them, write them in " .. file .. "."
  end
  ui.label(lasting, { size = 14, color = theme.muted })
end

--- For the menu too: what is wrong with the settings taken together, if anything. A `validate` that fails gives its error.
---@param game Game
---@return Text?
function settings.problem(game)
  local _, problem = engine.try(function()
    local _, wrong = game:problem(game.config)
    return wrong
  end)
  return problem
end

--- Makes the scene that edits `game.config` for this run, and the volume for good. Open it with `scenes.push`.
--- Example: require("engine.scenes").add("settings", require("engine.settings").new(require "boules.game"))
---@param game Game
---@return table
function settings.new(game)
  local scene = {}

  function scene:enter()
    self.typed = {}
    self.before = data.copy(game.config)
    self.volume = audio.volume()
    self.muted = audio.mute()
  end

  local function leave()
    preferences.set("volume", audio.volume())
    preferences.set("muted", audio.mute())
    engine.resize(game.config.window.width, game.config.window.height)
    scenes.pop()
  end

  function scene:draw(width, height)
    local options = { title = { fr = "Réglages", en = "Settings" }, width = 1030, next = leave, next_label = "OK" }
    options.blocked = self.problem or settings.problem(game)
    function options.back()
      restore(game.config, self.before)
      audio.volume(self.volume)
      audio.mute(self.muted)
      leave()
    end
    options.back_label = { fr = "Annuler", en = "Cancel" }
    self.problem = nil
    page.draw(width, height, options, function(room)
      -- On a phone, the whole page scrolls, and few would see its end.
      if ui.phone() then say_how_long(game) end
      page.scroll(room - 30, function()
        ui.row(ui.phone() and 1 or 2, function()
          ui.column({}, function()
            section(self, game.title, game.settings, game.config, "")
            if ui.phone() then return end
            section(self, { fr = "Fenêtre", en = "Window" }, WINDOW, game.config.window, "window")
          end)
          ui.column({}, function()
            for _, name in ipairs(ticked_first(game)) do
              section(self, game.variants[name].title, game.variants[name].settings, game.config.variants[name], name)
            end
            sound_section()
          end)
        end)
      end)
      if not ui.phone() then say_how_long(game) end
    end)
  end

  return scene
end

return settings
