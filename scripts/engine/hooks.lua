-- The declarations of a game's hooks, and the checks of what they declare. Private: see `engine.game`.
--
-- A hook is declared by its kind, as in `speed = "change"`, or by a table that also says what variants must give:
-- `speed = { kind = "change", min = 0 }`. That table is the hook's *contract*.

local common = require "engine.common"
local data = require "engine.data"

---@class HookContract
---@field kind string
---@field type? string
---@field min? number
---@field max? number
---@field choices? any[]
---@field check? fun(value: any, match: any): Text? # returns what is wrong with a value
---@field ensure? fun(match: any): Text? # returns what is wrong with the match, once a variant has run

local hooks = {}

local KINDS = { "notify", "decide", "change" }

local FIELDS = {
  kind = "string",
  type = "string",
  min = "number",
  max = "number",
  choices = "table",
  check = "function",
  ensure = "function",
}

local TYPES = {
  boolean = { fr = "true ou false", en = "true or false" },
  integer = { fr = "un nombre entier", en = "a whole number" },
  number = { fr = "un nombre", en = "a number" },
  string = { fr = "un texte", en = "a string" },
  table = { fr = "une table", en = "a table" },
}

local format = common.format

local function check_field(hook, contract, field)
  if not FIELDS[field] then
    local cause = { fr = "Le hook %s a un champ inconnu : %s.", en = "The hook %s has an unknown field: %s." }
    sys.fail(format(cause, hook, field), sys.hint_among(tostring(field), data.keys(FIELDS)))
  end
  if type(contract[field]) ~= FIELDS[field] then
    local cause = { fr = "Dans le hook %s, %s doit être de type %s.", en = "In the hook %s, %s must be a %s." }
    sys.fail(format(cause, hook, field, FIELDS[field]))
  end
  if contract.kind == "notify" and field ~= "kind" and field ~= "ensure" then
    local cause = {
      fr = "Le hook %s est de la sorte notify : il n'a pas de valeur, donc pas de %s.",
      en = "The hook %s is of the kind notify: it has no value, and so no %s.",
    }
    sys.fail(format(cause, hook, field))
  end
end

local function check_declaration(hook, contract)
  for field in pairs(contract) do
    check_field(hook, contract, field)
  end
  if not data.find(KINDS, contract.kind) then
    local cause = { fr = "Le hook %s est d'une sorte inconnue.", en = "The hook %s is of an unknown kind." }
    sys.fail(format(cause, hook), sys.hint_among(tostring(contract.kind), KINDS))
  end
  if contract.type and not TYPES[contract.type] then
    local cause = { fr = "Le hook %s a un type inconnu.", en = "The hook %s has an unknown type." }
    sys.fail(format(cause, hook), sys.hint_among(contract.type, data.keys(TYPES)))
  end
end

--- Adds the hooks that a game or a variant declares: their kinds to `game.hooks`, and the rest to `game.contracts`.
---@param game table
---@param declared? table<string, string|HookContract>
function hooks.add(game, declared)
  game.contracts = game.contracts or {}
  for hook, declaration in pairs(declared or {}) do
    local contract = declaration
    if type(contract) ~= "table" then contract = { kind = tostring(declaration) } end
    check_declaration(hook, contract)
    -- A variant that only repeats the kind of a hook leaves its contract alone.
    if contract == declaration then
      game.contracts[hook] = contract
    elseif game.hooks[hook] ~= contract.kind then
      game.contracts[hook] = nil
    end
    game.hooks[hook] = contract.kind
  end
end

local function is_of_type(value, wanted)
  if wanted == "integer" then return type(value) == "number" and math.tointeger(value) ~= nil end
  -- Only NaN differs from itself.
  return type(value) == wanted and value == value
end

-- What a value should have been, if it goes against the contract.
local function wanted_instead(contract, value)
  local wanted = contract.type
  if not wanted and (contract.min or contract.max) then wanted = "number" end
  if wanted and not is_of_type(value, wanted) then return TYPES[wanted] end
  if contract.min and value < contract.min then
    return format({ fr = "au moins %s", en = "at least %s" }, contract.min)
  end
  if contract.max and value > contract.max then
    return format({ fr = "au plus %s", en = "at most %s" }, contract.max)
  end
  if contract.choices and not data.find(contract.choices, value) then
    local choices = {}
    for index, choice in ipairs(contract.choices) do
      choices[index] = sys.brief(choice)
    end
    return { fr = table.concat(choices, " ou "), en = table.concat(choices, " or ") }
  end
end

--- What is wrong with a value that a variant gave, if anything is.
---@param contract HookContract
---@param hook string
---@param value any
---@param match any
---@return Text?
function hooks.problem(contract, hook, value, match)
  local wanted = wanted_instead(contract, value)
  if not wanted then return contract.check and contract.check(value, match) end
  local given = "NaN"
  if value == value then given = sys.brief(value) end -- only NaN differs from itself
  return {
    fr = ("%s doit donner %s, et non %s."):format(hook, wanted.fr, given),
    en = ("%s must give %s, not %s."):format(hook, wanted.en, given),
  }
end

return hooks
