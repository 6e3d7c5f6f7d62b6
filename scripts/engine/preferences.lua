-- What a game remembers about its player from one run to the next.

local preferences = {}

local NAME = "preferences"

local values = nil

local function all()
  if not values then
    local ok, stored = engine.try(store.load, NAME)
    if not ok then engine.warn(stored) end
    values = ok and type(stored) == "table" and stored or {}
  end
  return values
end

--- A remembered value, or `default` when there is none of the same type.
--- Example: print(require("engine.preferences").get("level", "easy")) --> easy
---@param key string
---@param default any
---@return any
function preferences.get(key, default)
  local value = all()[key]
  if value == nil or default ~= nil and type(value) ~= type(default) then return default end
  return value
end

--- Remembers a value, and returns it. If it cannot be saved there is a warning, and it holds for this run.
--- Example: require("engine.preferences").set("level", "hard")
---@param key string
---@param value any
---@return any
function preferences.set(key, value)
  if all()[key] == value and type(value) ~= "table" then return value end
  all()[key] = value
  local ok, problem = engine.try(store.save, NAME, all())
  if not ok then engine.warn(problem) end
  return value
end

return preferences
