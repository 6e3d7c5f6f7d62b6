-- Loads the files of a game's variants, checks them, and puts them in order. Private: see `engine.game`.

local common = require "engine.common"
local data = require "engine.data"
local hooks = require "engine.hooks"

local variant_files = {}

local NO_VARIANT = { fr = "Ce fichier ne renvoie pas de variante.", en = "This file does not return a variant." }

local format = common.format

-- Whether a table can be the metatable of others, as the one that `variant { }` returns can.
local function is_class(value)
  return type(value) == "table" and rawget(value, "__index") == value
end

local function is_variant(value)
  return is_class(value) and value.reasons ~= nil
end

-- The number of the first line that holds a word, or else of the last line that is not blank.
local function line_of(source, word)
  local trimmed = source:gsub("%s+$", "")
  local position = word and source:find(word, 1, true)
  position = position or #trimmed
  local _, newlines = source:sub(1, position):gsub("\n", "")
  return newlines + 1
end

--- Runs a variant's file, and adds its hooks to the game. Gives nil for a folder that is only a library, which variants
--- may share.
---@param game Game
---@param listed { name: string, script: string, folder: string? } # an item of `sys.list_variants`
---@return Variant?
function variant_files.load(game, listed)
  local name = listed.name
  local path = listed.script
  local one = sys.import(game.name .. ".variants." .. name, path)
  local source, file, built_in = sys.script(path)
  if listed.folder and not is_variant(one) and not sys.declares_a_variant(source) then
    local returns_nothing = one == true
    if returns_nothing then sys.warn(NO_VARIANT, file, 1) end
    return nil
  end
  local function fail(cause, hint, word)
    sys.fail(cause, hint, file, line_of(source, word))
  end
  if not is_class(one) then
    local variable = source:match "([%w_\128-\255]+)%s*=%s*variant" or "…"
    fail(
      NO_VARIANT,
      format({
        fr = "Crée-la avec variant { }, et termine par : return %s",
        en = "Make it with variant { }, and end with: return %s",
      }, variable)
    )
  end
  local are_valid, problem = pcall(sys.defaults, { settings = one.settings })
  if not are_valid then fail(sys.summary(problem), nil, "settings") end
  one.name = name
  one.title = one.title or name
  one.own = not built_in
  one.folder = one.folder or listed.folder
  hooks.add(game, one.hooks)
  return one
end

--- Warns of each method whose name is nearly that of a hook, since it would never be called.
---@param game Game
---@param one Variant
function variant_files.warn_of_misspelt_hooks(game, one)
  for _, name in ipairs(data.keys(one)) do
    local meant = type(one[name]) == "function" and not game.hooks[name] and sys.nearest(name, data.keys(game.hooks))
    if meant and not one[meant] then
      local cause =
        { fr = "%s n'est pas un hook de %s. Voulais-tu dire %s ?", en = "%s is not a hook of %s. Did you mean %s?" }
      sys.warn(format(cause, name, game.name, meant), sys.where(one[name]))
    end
  end
end

--- The names of the variants in alphabetical order, except that each comes after those it needs or follows.
---@param all table<string, Variant>
---@return string[]
function variant_files.running_order(all)
  local order = {}
  local seen = {}
  local function add(name)
    if not all[name] or seen[name] == "done" then return end
    if seen[name] then
      sys.fail(format({
        fr = "La variante %s doit passer après elle-même : vérifie les champs after et needs.",
        en = "The variant %s would run after itself: check the after and needs fields.",
      }, name))
    end
    seen[name] = "open"
    for _, list in ipairs { all[name].needs, all[name].after } do
      for _, earlier in ipairs(list) do
        add(earlier)
      end
    end
    seen[name] = "done"
    table.insert(order, name)
  end
  for _, name in ipairs(data.keys(all)) do
    add(name)
  end
  return order
end

return variant_files
