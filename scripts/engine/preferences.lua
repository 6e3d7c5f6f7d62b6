-- What a game remembers about its player from one run to the next.
--
-- The same game may be open twice, in two windows or two tabs. So the file is read again rather than remembered, and a
-- change only replaces its own key.

local preferences = {}

local NAME = "preferences"

local stored = {}
local read_at = nil -- the game time at which it was read
local unsaved = {} -- the values that could not be saved

local function read()
  local ok, values = engine.try(store.load, NAME)
  if not ok then engine.warn(values) end
  stored = {}
  if ok and type(values) == "table" then stored = values end
  for key, value in pairs(unsaved) do
    stored[key] = value
  end
  read_at = sys.now()
end

--- A remembered value, or `default` when there is none of the same type.
--- Example: print(require("engine.preferences").get("level", "easy")) --> easy
---@param key string
---@param default any
---@return any
function preferences.get(key, default)
  if read_at ~= sys.now() then read() end
  local value = stored[key]
  local has_other_type = default ~= nil and type(value) ~= type(default)
  if value == nil or has_other_type then return default end
  return value
end

--- Remembers a value, and returns it. If it cannot be saved there is a warning, and it holds for this run.
--- Example: require("engine.preferences").set("level", "hard")
---@param key string
---@param value any
---@return any
function preferences.set(key, value)
  if preferences.get(key) == value and type(value) ~= "table" then return value end
  stored[key] = value
  local ok, problem = engine.try(store.save, NAME, stored)
  if ok then
    unsaved = {}
  else
    unsaved[key] = value
    engine.warn(problem)
  end
  return value
end

return preferences
