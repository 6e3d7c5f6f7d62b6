-- `variant{}`, and the set of variants that runs during one match. Private: see `engine.game`.

local data = require "engine.data"
local tracing = require "engine.tracing"

---@class VariantOptions
---@field title? Text
---@field about? Text
---@field settings? table
---@field reasons? table<string, Text>
---@field keys? table<string, Text>
---@field needs? string|string[]
---@field conflicts? string|string[]
---@field after? string|string[]
---@field hooks? table<string, string>
---@field validate? fun(settings: table): string?, Text?

---@class Variant
---@field [string] any # its hooks, and the fields above
---@field name string
---@field own boolean # whether the user added it to the game
---@field state any # plain data, saved and copied with the match
---@field settings any

local variants = {}

--- Declares a variant. Give it methods named after the game's hooks, and return it from its file.
--- Example:
--- local giant = variant { title = { fr = "Géant", en = "Giant" }, settings = { factor = { default = 2 } } }
--- function giant:radius(_match, radius) return radius * self.settings.factor end
---@param fields? VariantOptions
---@return Variant
function variant(fields)
  local declared = { settings = {}, reasons = {}, keys = {}, hooks = {}, needs = {}, conflicts = {}, after = {} }
  for key, value in pairs(fields or {}) do
    declared[key] = type(declared[key]) == "table" and type(value) == "string" and { value } or value
  end
  declared.__index = declared
  return declared
end

---@class VariantSet
---@field game Game
---@field subject any # what each hook gets first: the match
---@field settings table
---@field active Variant[] # in the order they run
---@field random integer # the seed that `math.random` goes on from
---@field silent? boolean
---@field package inside? boolean
local Set = {}
Set.__index = Set

local function instance(set, name, state)
  return setmetatable({ state = state, settings = set.settings.variants[name] }, set.game.variants[name])
end

-- Lines `active` up with the settings, and returns the variants that this switched on.
local function line_up(set, states)
  local running, added = {}, {}
  for _, one in ipairs(set.active) do
    running[one.name] = one
  end
  set.active = {}
  for _, name in ipairs(set.game.order) do
    local settings = set.settings.variants[name]
    if settings and settings.enabled then
      local one = running[name] or instance(set, name, states[name] or {})
      one.settings = settings
      table.insert(set.active, one)
      if not running[name] and not states[name] then table.insert(added, one) end
    end
  end
  return added
end

---@param game Game
---@param subject any
---@param settings table
---@param saved? table
---@return VariantSet
function variants.new_set(game, subject, settings, saved)
  local random = saved and saved.random or math.random(0)
  local set = setmetatable({ game = game, subject = subject, settings = settings, active = {}, random = random }, Set)
  line_up(set, saved and saved.states or {})
  return set
end

local function call(set, one, hook, ...)
  return one[hook](one, set.subject, ...)
end

-- The same, for the developer panel to see. `sys.observe` does nothing where there is no panel, and the game cannot tell.
local function traced_call(set, one, hook, ...)
  local before = sys.observe(tracing.fields_of, set)
  local answer = one[hook](one, set.subject, ...)
  sys.observe(tracing.note, set, one, hook, before, answer, (...))
  return answer
end

--- Calls a hook of every variant, with the match and then these arguments. A `decide` hook returns the first
--- answer and the name of its variant; a `change` hook takes the value first, and returns it.
--- Example:
--- local game = engine.game { name = "demo", hooks = { speed = "change" } }
--- print(game:start({}):call("speed", 3)) --> 3
---@param hook string
---@param ... any
---@return any, string?
function Set:call(hook, ...)
  local kind = self.game.hooks[hook]
  -- Only the rules are traced: what is asked for the screen is asked at every step.
  local ask = not self.silent and (self.inside or kind == "decide") and traced_call or call
  if kind == "change" then
    local value = ...
    for _, one in ipairs(self.active) do
      local changed = nil
      if one[hook] then changed = ask(self, one, hook, value, select(2, ...)) end
      if changed ~= nil then
        if value ~= nil and type(changed) ~= type(value) then
          self:blame(one.name, hook, {
            fr = ("%s doit renvoyer nil ou une valeur de type %s, et non %s."):format(hook, type(value), type(changed)),
            en = ("%s must return nil or a %s, not a %s."):format(hook, type(value), type(changed)),
          })
        end
        value = changed
      end
    end
    return value
  elseif not kind then
    sys.fail(
      { fr = ("Le hook %s n'existe pas."):format(hook), en = ("The hook %s does not exist."):format(hook) },
      sys.hint_among(tostring(hook), data.keys(self.game.hooks))
    )
  end
  for _, one in ipairs(self.active) do
    local answer = one[hook] and ask(self, one, hook, ...)
    if answer and kind == "decide" then return answer, one.name end
  end
end

--- Adds a line to the developer panel's list of moves, after what the variants did to that move.
--- Example: engine.game({ name = "demo" }):start({}):trace("X plays the centre")
---@param line Text
function Set:trace(line)
  if not self.silent then sys.observe(tracing.say, line) end
end

function Set:__close()
  self.random, self.inside = sys.leave_random(), nil
end

--- Calls a function of the rules, and returns what it does. Meanwhile `math.random` draws from the match's own
--- generator; and on a copy, `print`, sounds, timers and saving do nothing.
--- Example: local die = engine.game({ name = "demo" }):start({}):run(math.random, 6)
---@param fn function
---@param ... any
---@return any ...
function Set:run(fn, ...)
  if self.inside then return fn(...) end
  sys.enter_random(self.random, self.silent or false)
  self.inside = true
  local _ <close> = self
  return fn(...)
end

--- Follows the settings, after a reload or a change. A variant switched on gets `started`, then `turn_started`.
--- Example: engine.game({ name = "demo" }):start({}):refresh()
function Set:refresh()
  self:run(function()
    for _, one in ipairs(line_up(self, {})) do
      -- One that fails to start is tried again at the next refresh.
      local _ <close> = setmetatable({}, {
        __close = function(_, failure)
          if failure then table.remove(self.active, data.find(self.active, one)) end
        end,
      })
      for _, hook in ipairs { "started", "turn_started" } do
        if one[hook] then one[hook](one, self.subject) end
      end
    end
  end)
end

--- A deep copy of the match, for trying a move. Where the match holds this set, the copy holds a silent one.
--- Example:
--- local match = { score = 1 }
--- match.variants = engine.game({ name = "demo" }):start(match)
--- print(match.variants:imagine().variants.silent) --> true
---@return any
function Set:imagine()
  local set = { game = self.game, settings = self.settings, active = {}, random = self.random, silent = true }
  local copies = { [self.settings] = self.settings, [self] = setmetatable(set, Set) }
  set.subject = data.copy(self.subject, copies)
  for index, one in ipairs(self.active) do
    -- A variant may also keep things straight in `self`.
    copies[one.settings] = one.settings
    set.active[index] = data.copy(one, copies)
  end
  return set.subject
end

--- The variants' state and the generator, as plain data for `game:start`.
--- Example: store.save("variants", engine.game({ name = "demo" }):start({}):save())
---@return table
function Set:save()
  local saved = { random = self.random, states = {} }
  for _, one in ipairs(self.active) do
    saved.states[one.name] = data.copy(one.state)
  end
  return saved
end

--- Calls a hook of one variant, with these arguments alone. Returns what it does.
--- Example: require("boules.match").new({ variants = { scores = true } }).variants:call_one("scores", "setup", {})
---@param name string
---@param hook string
---@param ... any
---@return any ...
function Set:call_one(name, hook, ...)
  for _, one in ipairs(self.active) do
    if one.name == name and one[hook] then return one[hook](one, ...) end
  end
end

--- Raises an error on the line where a variant defines a hook, when what it returned is wrong.
--- Example:
--- local set = require("boules.match").new({ variants = { scores = true } }).variants
--- print((pcall(set.blame, set, "scores", "key", "Wrong answer."))) --> false
---@param name string
---@param hook string
---@param message Text
function Set:blame(name, hook, message)
  sys.fail(message, nil, sys.where(self.game.variants[name][hook]))
end

--- The text that a running variant gives for one of its `reasons`, or nil.
--- Example: print(engine.game({ name = "demo" }):start({}):reason("timeout")) --> nil
---@param reason string
---@return Text?
function Set:reason(reason)
  for _, one in ipairs(self.active) do
    if one.reasons[reason] then return one.reasons[reason] end
  end
  return nil
end

return variants
