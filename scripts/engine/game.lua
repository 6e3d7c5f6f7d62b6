-- `engine.game`: a game's settings, its config, and the variants found in its folder.

local common = require "engine.common"
local data = require "engine.data"
local hooks = require "engine.hooks"
local ticks = require "engine.ticks"
local variant_files = require "engine.variant_files"
local variants = require "engine.variants"

---@class GameOptions
---@field name? string
---@field title? Text
---@field window? table # the default `width`, `height`, `pixel_art` and `low_res`
---@field settings? table
---@field hooks? table<string, string|table>
---@field validate? fun(config: table): string?, Text? # returns a key and what is wrong with it

---@class Game
---@field name string
---@field title Text
---@field settings table
---@field hooks table<string, string>
---@field validate? fun(config: table): string?, Text?
---@field config any # every setting, with its value
---@field defaults table
---@field variants table<string, Variant>
---@field order string[] # the variants' names, in the order they run
---@field configured table<string, boolean> # for the engine: which variants are on before the menu's ticks
---@field package schema table
local Game = {}

-- What this module returns. Its `game` is the first one that was declared, for the rest of the engine.
local declared = {}

local WINDOW_KEYS = { "width", "height", "pixel_art", "low_res", "title" }
local RESERVED = { "window", "variants", "version" }

local format = common.format

-- Variants are loaded once the game's module has returned, so that they may require it.
local function complete(game)
  if rawget(game, "schema") then return end
  local found = {}
  game.schema = { window = game.window, settings = game.settings, variants = {} }
  for _, listed in ipairs(sys.list_variants(game.name)) do
    local one = variant_files.load(game, listed)
    found[listed.name] = one
    game.schema.variants[listed.name] = one and one.settings
  end
  game.order = variant_files.running_order(found)
  game.variants = found
  for _, name in ipairs(game.order) do
    variant_files.warn_of_misspelt_hooks(game, found[name])
  end
  sys.name_hooks(game.name, game.hooks)
  game.defaults = sys.defaults(game.schema)
  local config = sys.read_config(game.name, game.schema)
  local key, problem = game:problem(config)
  if key then sys.reject_config(game.name, key, problem) end
  game.config = config
  ticks.apply(game)
end

local LAZY = { config = true, variants = true, order = true, defaults = true }
local META = {}

function META.__index(game, key)
  if not LAZY[key] then return Game[key] end
  complete(game)
  return rawget(game, key)
    or sys.fail {
      fr = "game." .. key .. " n'est pas prêt tant que les variantes se chargent. Lis-le dans un hook.",
      en = "game." .. key .. " is not ready while the variants load. Read it inside a hook.",
    }
end

--- Declares a game: `name` gives its config file, its variants folder and its data folder. The result has
--- `config`, `variants` (by name) and `order` (their names).
--- Example:
--- local game = engine.game { name = "demo", settings = { lives = { default = 3, min = 1, max = 9 } } }
--- print(game.config.lives) --> 3
---@param fields GameOptions
---@return Game
function engine.game(fields)
  if not fields.name then sys.fail { fr = "engine.game a besoin d'un name.", en = "engine.game needs a name." } end
  local game = { name = fields.name, title = fields.title or fields.name, window = fields.window, hooks = {} }
  game.settings = fields.settings or {}
  game.validate = fields.validate
  for _, key in ipairs(RESERVED) do
    if game.settings[key] then
      sys.fail(format({ fr = "Le nom de réglage %s est réservé.", en = "The setting name %s is reserved." }, key))
    end
  end
  for key in pairs(game.window or {}) do
    if not data.find(WINDOW_KEYS, key) then
      local hint = sys.hint_among(tostring(key), WINDOW_KEYS)
      sys.warn(
        format({ fr = "window n'a pas de clé %s. %s", en = "window has no key %s. %s" }, tostring(key), hint),
        sys.caller()
      )
    end
  end
  sys.defaults { settings = game.settings }
  sys.name_game(game.name)
  -- A title that is no text only matters to a menu, which will say so.
  pcall(sys.title_game, game.name, game.title)
  declared.game = declared.game or game
  hooks.add(game, fields.hooks)
  setmetatable(game, META)
  sys.after_loading(function()
    complete(game)
  end)
  return game
end

--- What is wrong with a set of settings taken together, as a dotted key and a text; nil when nothing is.
--- Example:
--- local game = engine.game { name = "demo" }
--- print(game:problem(game.config) == nil) --> true
---@param config table
---@return string? key, Text? problem
function Game:problem(config)
  local function enabled(name)
    return config.variants[name] and config.variants[name].enabled
  end
  for _, name in ipairs(self.order) do
    local one = self.variants[name]
    local key = "variants." .. name
    if enabled(name) then
      for _, other in ipairs(one.needs) do
        if not enabled(other) then
          return key, format({ fr = "La variante %s a besoin de %s.", en = "The variant %s needs %s." }, name, other)
        end
      end
      for _, other in ipairs(one.conflicts) do
        if enabled(other) then
          return key,
            format({ fr = "La variante %s ne va pas avec %s.", en = "The variant %s conflicts with %s." }, name, other)
        end
      end
      if one.validate then
        local setting, problem = one.validate(config.variants[name])
        if setting then return key .. "." .. setting, problem end
      end
    end
  end
  if self.validate then return self.validate(config) end
end

-- What was not given is looked up in the defaults at each use, so that an edit shows at once.
local function layered(given, defaults)
  for key, default in pairs(defaults) do
    if type(default) == "table" then given[key] = layered(given[key] or {}, default) end
  end
  return setmetatable(given, { __index = defaults })
end

--- Checks values given under the config's keys, and completes them with the defaults. Every variant is off
--- unless named. `game.config` itself is returned as it is, so that a match made with it follows the file.
--- Settings that come from a `save` are not validated together again.
--- Example: print(engine.game({ name = "demo", settings = { lives = 3 } }):resolve({}).lives) --> 3
---@param given? table
---@param save? boolean
---@return table
function Game:resolve(given, save)
  if given == self.config then return self.config end
  local settings = layered(sys.check_settings(self.schema, self:flatten(given or {})), self.defaults)
  if save then return settings end
  local key, problem = self:problem(settings)
  if key then sys.fail(problem) end
  return settings
end

--- Settings as plain data, with their defaults written out and the variants that are off left out.
--- Example:
--- local game = engine.game { name = "demo", settings = { lives = 3 } }
--- store.save("settings", game:flatten(game.config))
---@param settings table
---@return table
function Game:flatten(settings)
  local function flat(group)
    local plain = {}
    local meta = getmetatable(group)
    local defaults = {}
    if meta and type(meta.__index) == "table" then defaults = meta.__index end
    for _, source in ipairs { defaults, group } do
      for key, value in pairs(source) do
        if type(value) == "table" then value = flat(value) end
        plain[key] = value
      end
    end
    return plain
  end
  if type(settings) ~= "table" then return settings end
  local plain = flat(settings)
  -- In settings that have been checked, an unknown variant is no slip: its file has been deleted since.
  local checked = settings == self.config or getmetatable(settings) ~= nil
  if type(plain.variants) ~= "table" then return plain end
  for name, one in pairs(plain.variants) do
    local known = self.variants[name]
    local is_off = known and type(one) == "table" and one.enabled == false
    local is_deleted = checked and not known
    if is_off or is_deleted then plain.variants[name] = nil end
  end
  return plain
end

--- The settings of a match that was kept, given what `flatten` made of them. They are `game.config` itself if that is
--- still the same, so that the match goes on following it.
--- Example:
--- local game = engine.game { name = "demo", settings = { lives = 3 } }
--- print(game:revive(game:flatten(game.config)) == game.config) --> true
---@param flat table
---@return table
function Game:revive(flat)
  if data.same(flat, self:flatten(self.config)) then return self.config end
  return self:resolve(flat, true)
end

--- The variants running for one match. `subject` is what their hooks get first; `settings` are `game.config`
--- unless given; `saved` is what the set's `save` returned.
--- Example:
--- local game, match = engine.game { name = "demo", hooks = { started = "notify" } }, {}
--- match.variants = game:start(match)
--- match.variants:call("started")
---@param subject any
---@param settings? table
---@param saved? table
---@return VariantSet
function Game:start(subject, settings, saved)
  return variants.new_set(self, subject, settings or self.config, saved)
end

--- Switches a variant on or off in `game.config`, or in other settings, and with it those it needs or conflicts with.
--- Example:
--- local game = require "boules.game"
--- game:switch(game.order[1], true)
---@param name string
---@param on boolean
---@param settings? table
function Game:switch(name, on, settings)
  settings = settings or self.config
  local this = self.variants[name]
  if not this then return end
  settings.variants[name] = settings.variants[name] or layered({}, self.defaults.variants[name])
  if settings.variants[name].enabled == on then return end
  settings.variants[name].enabled = on
  for _, other in ipairs(self.order) do
    local that = self.variants[other]
    if on and data.find(this.needs, other) then self:switch(other, true, settings) end
    local clash = data.find(this.conflicts, other) or data.find(that.conflicts, name)
    local loses_a_need = not on and data.find(that.needs, name)
    if (on and clash) or loses_a_need then self:switch(other, false, settings) end
  end
end

--- Requires every file of one of the game's folders, then of the folder of that name in each variant. Returns what
--- each gives, by name, and the names in order. A variant's file whose name is taken is called `NAME (VARIANT)`.
--- Example: local bots, names = engine.game({ name = "demo" }):modules("bots")
---@param folder string
---@return table<string, any>, string[]
function Game:modules(folder)
  local modules = {}
  local names = {}
  local function add(owner, variant_name)
    local prefix = owner:gsub("/", ".") .. "." .. folder .. "."
    for _, file in ipairs(sys.list_scripts(owner .. "/" .. folder)) do
      -- A variant may keep its tests beside what they test.
      if not (variant_name and file:find "_test$") then
        local name = file
        if modules[file] then name = file .. " (" .. variant_name .. ")" end
        modules[name] = sys.import(prefix .. file, owner .. "/" .. folder .. "/" .. file .. ".lua")
        table.insert(names, name)
      end
    end
  end
  add(self.name)
  for _, listed in ipairs(sys.list_variants(self.name)) do
    if listed.folder then add(listed.folder, listed.name) end
  end
  return modules, names
end

--- Writes a new variant from the game's `new_variant.LANG.lua` and opens it in the system's editor. Returns its
--- name and its path. The game lists it from the next step, ticked.
--- Example: print((engine.game({ name = "demo" }):create_variant())) --> my_variant
---@return string name, string path
function Game:create_variant()
  local stem = tr { fr = "ma_variante", en = "my_variant" }
  local title = tr { fr = "Ma variante", en = "My variant" }
  local name = stem
  local number = 1
  while self.variants[name] or sys.read_beside_game(self.name .. "/variants/" .. name .. ".lua") do
    number = number + 1
    name = stem .. "_" .. number
  end
  if number > 1 then title = title .. " " .. number end
  local source = sys.variant_template(self.name):gsub("{title}", title)
  local path = sys.create_variant(self.name, name, source)
  sys.keep_ticks(self.name, { [name] = true }, {})
  return name, path
end

return declared
