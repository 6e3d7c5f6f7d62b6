-- Keeps a game in progress while it is played in a page, and gives it back when that page is opened again.
--
-- A phone may end a hidden tab without a word. So nothing waits for the page to close: what has changed is stored after
-- each input, and twice a second.

local data = require "engine.data"

local keeping = {}

local NAME = "in-progress"
local VERSION = 1
local PERIOD = 30 -- steps

local watchers = {} -- by the name of a part, the function that gives it
local stored = nil -- the parts, as last read or written
local has_write_failed = false
local is_locked = false -- whether the file must be left as it is
local steps_left = PERIOD
local asks_first = false -- see `keeping.ask_first`

local state = nil -- the table given to `engine.keep`
local state_fields = "" -- its fields at that time
local state_is_restored = false

local function read()
  local ok, file = engine.try(store.load, NAME)
  if ok and file == nil then return {} end
  if ok and type(file) == "table" and file.version == VERSION and type(file.parts) == "table" then return file.parts end
  is_locked = true
  local problem = {
    fr = "La partie en cours vient d'une autre version du moteur, et ne peut pas être reprise.",
    en = "The game in progress comes from another version of the engine, and cannot be taken up.",
  }
  if not ok then problem = file end
  engine.warn(problem)
  return {}
end

--- What the last run had kept under this name. There is nothing in a window, nor after a restart.
---@param part string
---@return any
function keeping.take(part)
  local _, resumes = sys.keeps_play()
  if not resumes then return nil end
  stored = stored or read()
  return data.copy(stored)[part]
end

--- From now on, keeps the plain data that a function gives. Nil is nothing to keep.
---@param part string
---@param give function
function keeping.watch(part, give)
  if not sys.silent() then watchers[part] = give end
end

--- Says that, in this step, closing the page would lose something that is not kept.
function keeping.ask_first()
  asks_first = true
end

-- Returns whether all is kept.
local function write()
  local parts = {}
  for part, give in pairs(watchers) do
    parts[part] = give()
  end
  if stored and data.same(parts, stored) then return true end
  if is_locked then return false end
  if next(parts) then
    store.save(NAME, { version = VERSION, parts = parts })
  else
    store.delete(NAME)
  end
  stored = data.copy(parts)
  return true
end

-- An object would come back as a bare table, and fail later, far from the cause.
local function refuse_objects(value, path, seen)
  if type(value) ~= "table" or seen[value] then return end
  seen[value] = true
  if getmetatable(value) then
    error(
      tr { fr = path .. " est un objet, pas une simple table.", en = path .. " is an object, not a plain table." },
      0
    )
  end
  for key, item in pairs(value) do
    if type(item) == "table" then refuse_objects(item, path .. "." .. tostring(key), seen) end
  end
end

local function give_state()
  refuse_objects(state, "state", {})
  return { fields = state_fields, value = state }
end

--- In a page, keeps this table of plain data as it changes, and fills it again after `init` when the page is next opened.
--- Returns the table. Restarting the game, or giving the table other fields, starts afresh. In a window it does nothing.
--- Example: local state = engine.keep { score = 0, hero = { x = 100, y = 300 } }
---@generic T: table
---@param kept T
---@return T
function engine.keep(kept)
  if sys.silent() then return kept end
  local fields = {}
  for key in pairs(kept) do
    table.insert(fields, tostring(key))
  end
  table.sort(fields)
  state = kept
  state_fields = table.concat(fields, " ")
  return kept
end

--- To be called first in a step. A reload never runs it, and so compares the values that the script gives.
function keeping.start_step()
  asks_first = false
  if not state or state_is_restored then return end
  state_is_restored = true
  local earlier = keeping.take "state"
  if type(earlier) == "table" and earlier.fields == state_fields and type(earlier.value) == "table" then
    data.refill(state, earlier.value)
  end
  keeping.watch("state", give_state)
end

--- To be called last in a step.
---@param had_input boolean
function keeping.end_step(had_input)
  if not next(watchers) or not sys.keeps_play() then return end
  steps_left = steps_left - 1
  if steps_left > 0 and not had_input then return end
  steps_left = PERIOD
  local ok, result = engine.try(write)
  if not ok and not has_write_failed then
    engine.warn {
      fr = "La partie en cours ne peut pas être gardée. " .. result,
      en = "The game in progress cannot be kept. " .. result,
    }
  end
  has_write_failed = not (ok and result)
end

--- Whether a page should ask before it closes.
---@param guards_quit boolean # whether the game has a `quit_requested`
---@return boolean
function keeping.is_at_stake(guards_quit)
  local keeps_nothing = next(watchers) == nil
  return asks_first or has_write_failed or (guards_quit and keeps_nothing)
end

return keeping
