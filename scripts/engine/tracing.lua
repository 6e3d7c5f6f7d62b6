-- Tells the developer panel what each variant does to a match. Private.

local tracing = {}

local DEEPEST = 4

-- Lists all that is in a value, so that two lists differ if it has changed.
local function flatten(value, into, depth)
  into[#into + 1] = type(value) ~= "table" and value == value and value or false
  for key, item in next, type(value) == "table" and depth < DEEPEST and #into < 5000 and value or {} do
    into[#into + 1] = key
    flatten(item, into, depth + 1)
  end
  return into
end

local function fields_of(subject, set)
  local fields = {}
  for key, value in next, type(subject) == "table" and subject or {} do
    if type(key) == "string" and value ~= set and value ~= set.settings then fields[key] = flatten(value, {}, 1) end
  end
  return fields
end

local function differ(a, b)
  for index = 1, math.max(#a, #b) do
    if not rawequal(a[index], b[index]) then return true end
  end
  return false
end

--- Calls a hook of one variant and returns its answer. Notes that answer, and the fields of the match that it changed.
---@param set VariantSet
---@param one Variant
---@param hook string
---@param ... any
---@return any
function tracing.call(set, one, hook, ...)
  local kind, before = set.game.hooks[hook], fields_of(set.subject, set)
  local answer = one[hook](one, set.subject, ...)
  local changed = {}
  for key, now in pairs(fields_of(set.subject, set)) do
    if differ(before[key] or {}, now) then table.insert(changed, key) end
  end
  table.sort(changed)
  if changed[1] then
    sys.trace(one.name, hook .. tr { fr = ": change ", en = ": changes " } .. table.concat(changed, ", "))
  end
  if kind == "decide" and answer then sys.trace(one.name, hook .. ": " .. sys.brief(answer)) end
  if kind == "change" and answer ~= nil and not rawequal(answer, (...)) then
    sys.trace(one.name, hook .. ": " .. sys.brief((...)) .. " → " .. sys.brief(answer))
  end
  return answer
end

return tracing
