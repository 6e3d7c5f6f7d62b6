-- Which variants run during a match. Private: see `Set:refresh`.
--
-- Those that are on are the set's `active`. One that is switched off goes to its `waiting`, with all that it holds.

local common = require "engine.common"
local data = require "engine.data"

local lineup = {}

---@class Waiting
---@field one table # the variant's `self`
---@field missed_turn? boolean # whether a turn has started since it was switched off

local function instance(set, name, state)
  return setmetatable({ state = state, settings = set.settings.variants[name] }, set.game.variants[name])
end

local function is_on(set, name)
  local settings = set.settings.variants[name]
  return settings and settings.enabled
end

-- Copies of a match share `waiting`, so it is replaced and never changed.
local function set_waiting(set, name, entry)
  local waiting = {}
  for other, kept in pairs(set.waiting or {}) do
    waiting[other] = kept
  end
  waiting[name] = entry
  set.waiting = next(waiting) and waiting or nil
end

local function wake(set, name)
  local one = set.waiting[name].one
  set_waiting(set, name, nil)
  if set.silent then one = data.copy(one) end
  return setmetatable(one, set.game.variants[name])
end

-- Lines `active` up with the settings. Returns the variants that this switched on, each with how it was waiting.
local function line_up(set, states)
  local running = {}
  local added = {}
  for _, one in ipairs(set.active) do
    -- One whose file is gone, or was left out after an error, starts afresh if it comes back.
    if set.game.variants[one.name] and not is_on(set, one.name) then set_waiting(set, one.name, { one = one }) end
    running[one.name] = one
  end
  set.active = {}
  for _, name in ipairs(set.game.order) do
    if is_on(set, name) then
      local waited = set.waiting and set.waiting[name]
      local one = running[name]
      if not one and waited then one = wake(set, name) end
      if not one then one = instance(set, name, states[name] or {}) end
      one.settings = set.settings.variants[name]
      table.insert(set.active, one)
      if not running[name] and not states[name] then table.insert(added, { one = one, waited = waited }) end
    end
  end
  return added
end

-- A save leaves out the settings of the variants that are off, so each one that waits comes with its own.
local function load_waiting(set, name, saved)
  local settings = set.settings.variants[name]
  if settings and set.settings ~= set.game.config then
    for key, value in pairs(saved.settings) do
      if key ~= "enabled" and type(value) == type(settings[key]) then settings[key] = value end
    end
  end
  set_waiting(set, name, { one = { state = saved.state, settings = saved.settings }, missed_turn = saved.missed_turn })
end

local function switch_on(set, added)
  local started = 0
  -- One that fails to start is tried again at the next refresh, and so are those after it.
  local _ <close> = common.on_exit(function()
    for index = started + 1, #added do
      table.remove(set.active, data.find(set.active, added[index].one))
      set_waiting(set, added[index].one.name, added[index].waited)
    end
  end)
  for index, entry in ipairs(added) do
    local one = entry.one
    local waited = entry.waited
    if one.started and not waited then one:started(set.subject) end
    if one.turn_started and (not waited or waited.missed_turn) then one:turn_started(set.subject) end
    started = index
  end
end

--- Fills a new set.
---@param set table
---@param saved table # what `Set:save` returned, or an empty table
function lineup.start(set, saved)
  for name, waiting in pairs(saved.waiting or {}) do
    load_waiting(set, name, waiting)
  end
  line_up(set, saved.states or {})
end

---@param set table
function lineup.refresh(set)
  switch_on(set, line_up(set, {}))
end

--- Notes that a turn starts without the variants that wait.
---@param set table
function lineup.miss_turn(set)
  for name, entry in pairs(set.waiting) do
    if not entry.missed_turn then set_waiting(set, name, { one = entry.one, missed_turn = true }) end
  end
end

--- The variants that wait, as plain data; nil if there is none.
---@param set table
---@return table?
function lineup.save_waiting(set)
  if not set.waiting then return nil end
  local saved = {}
  for name, entry in pairs(set.waiting) do
    local settings = set.game:flatten(entry.one.settings)
    saved[name] = { state = data.copy(entry.one.state), settings = settings, missed_turn = entry.missed_turn }
  end
  return saved
end

return lineup
