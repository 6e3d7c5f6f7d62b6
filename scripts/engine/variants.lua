-- `variant{}`, and the set of variants that runs during one match. Private: see `engine.game`.

local core = require "engine.ui.core"
local data = require "engine.data"
local hooks = require "engine.hooks"
local lineup = require "engine.lineup"
local match_copy = require "engine.match_copy"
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
---@field hooks? table<string, string|HookContract>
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
    -- `needs = "name"` is short for `needs = { "name" }`.
    local is_short_list = type(declared[key]) == "table" and type(value) == "string"
    declared[key] = is_short_list and { value } or value
  end
  declared.__index = declared
  return declared
end

--- Whether the code that is running only imagines a move, for a bot or to show what it would do. What the engine
--- offers has no effect then. A hook asks this before it changes a variable of its own file.
--- Example: print(engine.previewing()) --> false
---@return boolean
function engine.previewing()
  return sys.silent()
end

---@class VariantSet
---@field game any
---@field subject any # what each hook gets first: the match
---@field settings table
---@field active Variant[] # in the order they run
---@field random integer # the seed that `math.random` goes on from
---@field silent? boolean # true in a copy, whose hooks must have no effect outside it
---@field package is_running? boolean # whether `run` is under way
---@field package violation? { name: string, hook: string, ensure: function } # the first variant to fail an `ensure`
---@field package waiting? table<string, Waiting> # by name, the variants switched off during the match
---@field package real_settings? table # of a copy: those of the match that it comes from
local Set = {}
Set.__index = Set

---@param game Game
---@param subject any
---@param settings table
---@param saved? table
---@return VariantSet
function variants.new_set(game, subject, settings, saved)
  local random = saved and saved.random
  if not random then random = math.random(0) end
  local set = setmetatable({ game = game, subject = subject, settings = settings, active = {}, random = random }, Set)
  lineup.start(set, saved or {})
  return set
end

-- There are four ways to call the hook of one variant, and `caller` chooses among them. This is the plain one.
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

-- The same, for a question put to a copy from outside its rules, as when a bot asks for a score.
local function silent_call(set, one, hook, ...)
  return set:run(call, set, one, hook, ...)
end

-- `set.violation` names the variant that has left the match against the `ensure` of a hook's contract.
-- This raises an error in that variant, unless a later hook has put the match right.
local function blame_violation(set)
  local violation = set.violation
  set.violation = nil
  local problem = violation.ensure(set.subject)
  if problem then set:blame(violation.name, violation.hook, problem) end
end

-- The same as `call`, after a violation: if this variant fails, the earlier one is at fault.
local function guarded_call(set, one, hook, ...)
  local ok, answer = pcall(call, set, one, hook, ...)
  if ok then return answer end
  if set.violation then blame_violation(set) end
  error(answer, 0)
end

-- Chooses how to call a hook. Only the rules are traced, since hooks for the screen would fill the panel at every step.
local function caller(set, kind)
  if set.violation then return guarded_call end
  if set.silent then
    if set.is_running or kind == "notify" then return call end
    return silent_call
  end
  if set.is_running or kind == "decide" then return traced_call end
  return call
end

-- Within `run`, a later hook may still put right what this one has done, so the error waits for the end.
local function ensure(set, one, hook, contract)
  if not contract.ensure then return end
  if not contract.ensure(set.subject) then
    if set.violation and set.violation.ensure == contract.ensure then set.violation = nil end
    return
  end
  set.violation = set.violation or { name = one.name, hook = hook, ensure = contract.ensure }
  if not set.is_running then blame_violation(set) end
end

local function check_type(set, one, hook, value, changed)
  if value == nil or type(changed) == type(value) then return end
  set:blame(one.name, hook, {
    fr = ("%s doit renvoyer nil ou une valeur de type %s, et non %s."):format(hook, type(value), type(changed)),
    en = ("%s must return nil or a %s, not a %s."):format(hook, type(value), type(changed)),
  })
end

-- Passes a value through the variants. If it ends up against the hook's contract, also returns the name of the
-- variant that made it so, and what is wrong. A later variant may put it right.
local function change(set, hook, value, ...)
  local active = set.active
  local culprit = nil
  local problem = nil
  for index = 1, #active do
    local one = active[index]
    if one and one[hook] then
      local call_hook = caller(set, "change")
      local changed = call_hook(set, one, hook, value, ...)
      if changed ~= nil then
        check_type(set, one, hook, value, changed)
        value = changed
      end
      local contract = set.game.contracts[hook]
      if contract then
        ensure(set, one, hook, contract)
        local wrong = value ~= nil and hooks.problem(contract, hook, value, set.subject)
        if not wrong then
          culprit, problem = nil, nil
        elseif not culprit then
          culprit = one.name
          problem = wrong
        end
      end
    end
  end
  return value, culprit, problem
end

local function kind_of(set, hook)
  local kind = set.game.hooks[hook]
  if kind then return kind end
  sys.fail(
    { fr = ("Le hook %s n'existe pas."):format(hook), en = ("The hook %s does not exist."):format(hook) },
    sys.hint_among(tostring(hook), data.keys(set.game.hooks))
  )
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
  local kind = kind_of(self, hook)
  if kind == "change" then
    local value, culprit, problem = change(self, hook, ...)
    if culprit and problem then self:blame(culprit, hook, problem) end
    return value
  end
  if self.waiting and hook == "turn_started" then lineup.miss_turn(self) end
  local active = self.active
  for index = 1, #active do
    local one = active[index]
    if one and one[hook] then
      local call_hook = caller(self, kind)
      local answer = call_hook(self, one, hook, ...)
      local contract = self.game.contracts[hook]
      if contract then ensure(self, one, hook, contract) end
      if answer and kind == "decide" then
        local problem = contract and hooks.problem(contract, hook, answer, self.subject)
        if problem then self:blame(one.name, hook, problem) end
        return answer, one.name
      end
    end
  end
end

--- Calls a `change` hook for a value that the game may yet refuse. One that goes against the hook's declaration raises
--- no error: it comes with the name of the variant at fault and a message, for `blame`.
--- Example:
--- local game = engine.game { name = "demo", hooks = { speed = { kind = "change", min = 0 } } }
--- print(game:start({}):propose("speed", 3)) --> 3 nil nil
---@param hook string
---@param ... any
---@return any value, string? culprit, Text? problem
function Set:propose(hook, ...)
  kind_of(self, hook)
  local value, culprit, problem = change(self, hook, ...)
  return value, culprit, problem
end

--- Whether a running variant has this hook, so that a game can skip the work of asking.
--- Example: print(engine.game({ name = "demo", hooks = { speed = "change" } }):start({}):answers("speed")) --> false
---@param hook string
---@return boolean
function Set:answers(hook)
  local active = self.active
  for index = 1, #active do
    if active[index][hook] then return true end
  end
  return false
end

--- Adds a line to the developer panel's list of moves, after what the variants did to that move.
--- Example: engine.game({ name = "demo" }):start({}):trace("X plays the centre")
---@param line Text
function Set:trace(line)
  if not self.silent then sys.observe(tracing.say, line) end
end

-- Lua calls this when `Set:run` ends, even by an error.
function Set:__close()
  self.random = sys.leave_random()
  self.is_running = nil
  self.violation = nil
end

local function finish_run(set, ...)
  if set.violation then blame_violation(set) end
  return ...
end

--- Calls a function of the rules, and returns what it does. Meanwhile `math.random` draws from the match's own
--- generator; and on a copy, `print`, sounds, timers, scenes, particles, widgets and saving do nothing.
--- Example: local die = engine.game({ name = "demo" }):start({}):run(math.random, 6)
---@param fn function
---@param ... any
---@return any ...
function Set:run(fn, ...)
  if self.is_running then return fn(...) end
  if self.real_settings and not self.silent then match_copy.make_real(self) end
  sys.enter_random(self.random, self.silent or false)
  self.is_running = true
  local _ <close> = self
  -- On a copy, the widgets that a hook calls must not take the player's input.
  local has_silent_hooks = self.silent and self.active[1]
  local _ <close> = has_silent_hooks and core.suspend()
  return finish_run(self, fn(...))
end

--- Lets `run` end without the error of an `ensure`. It is for a preview that stops halfway through a move, before the
--- variants have tidied up.
--- Example: engine.game({ name = "demo" }):start({}):excuse()
function Set:excuse()
  self.violation = nil
end

--- Follows the settings, after a reload or a change. A variant switched on gets `started`, then `turn_started`. One
--- switched off waits with its state, and goes on from there if it is switched on again.
--- Example: engine.game({ name = "demo" }):start({}):refresh()
function Set:refresh()
  self:run(lineup.refresh, self)
end

--- A deep copy of the match, for trying a move. Where the match holds this set, the copy holds a silent one.
--- `copies` may give, by original, the tables that the game has a quicker way to copy.
--- Example:
--- local match = { score = 1 }
--- match.variants = engine.game({ name = "demo" }):start(match)
--- print(match.variants:imagine().variants.silent) --> true
---@param copies? table
---@return any
function Set:imagine(copies)
  return match_copy.make(self, copies or {})
end

--- The variants' state and the generator, as plain data for `game:start`.
--- Example: store.save("variants", engine.game({ name = "demo" }):start({}):save())
---@return table
function Set:save()
  local saved = { random = self.random, states = {} }
  for _, one in ipairs(self.active) do
    saved.states[one.name] = data.copy(one.state)
  end
  saved.waiting = lineup.save_waiting(self)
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

--- Like `call_one`, for a hook that may draw. Returns whether it drew anything, then its answer.
--- Example: print(engine.game({ name = "demo" }):start({}):draw_one("scores", "setup")) --> false nil
---@param name string
---@param hook string
---@param ... any
---@return boolean drew, any answer
function Set:draw_one(name, hook, ...)
  local before = sys.drawn()
  local answer = self:call_one(name, hook, ...)
  return sys.drawn() ~= before, answer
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
