-- The merge of a data file that was read during play: what was edited in it is written into the table made from it.

local evidence = require "kernel.evidence"

local data = {}

-- For each table within a live one, its self in what the file held. Those of lists are found by it.
local origins = setmetatable({}, { __mode = "k" })

local function both_tables(a, b)
  return type(a) == "table" and type(b) == "table"
end

--- To be called when a table has just been read.
---@param live table
---@param first table # the same data, which the game does not get
function data.note_origins(live, first)
  for key, item in next, first do
    if type(item) == "table" and type(live[key]) == "table" then
      origins[live[key]] = item
      data.note_origins(live[key], item)
    end
  end
end

local function deep_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in next, value do
    copy[key] = deep_copy(item)
  end
  origins[copy] = value
  return copy
end

-- The tables that the game has in a list: by their origins, and the list of those that have none.
local function items_of(live, first)
  local is_original, kept, added = {}, {}, {}
  for _, item in ipairs(first) do
    if type(item) == "table" then is_original[item] = true end
  end
  for index = 1, next(is_original) and heap.length(live) or 0 do
    local item = rawget(live, index)
    if is_original[origins[item]] then
      kept[origins[item]] = item
    elseif type(item) == "table" then
      table.insert(added, item)
    end
  end
  return kept, added
end

local function update_item(item, first, fresh, path, changes)
  origins[item] = fresh
  data.update(item, first, fresh, path, changes)
end

-- A list is refilled whole, unless some of its items are known. What the game did to it then stands.
local function refill(live, first, fresh, formers, path, changes)
  local kept, added = items_of(live, first)
  local items = {}
  for index, item in ipairs(fresh) do
    local former = formers[index]
    if kept[former] then
      items[#items + 1] = kept[former]
      update_item(kept[former], former, item, path .. "[" .. index .. "]", changes)
    elseif not former then
      items[#items + 1] = deep_copy(item)
    end
  end
  if next(formers) then table.move(added, 1, #added, #items + 1, items) end
  for index = math.max(rawlen(live), #first), #items + 1, -1 do
    rawset(live, index, nil)
  end
  for index, item in ipairs(items) do
    rawset(live, index, item)
  end
  changes:data(path, first, fresh)
end

local function has_moved(first, formers)
  for index, former in next, formers do
    if former ~= first[index] then return true end
  end
  return false
end

local function update_list(live, first, fresh, path, changes)
  local formers = evidence.match_items(first, fresh, {}, {})
  if evidence.list_edited(first, fresh) or has_moved(first, formers) then
    return refill(live, first, fresh, formers, path, changes)
  end
  local kept = items_of(live, first)
  for index, former in ipairs(first) do
    -- The game may have put a table of its own in an item's place.
    local occupant = rawlen(live) == #first and rawget(live, index)
    local item = kept[former] or type(occupant) == "table" and not origins[occupant] and occupant
    if both_tables(item, former) then update_item(item, former, fresh[index], path .. "[" .. index .. "]", changes) end
  end
end

--- Writes what differs between `first` and `fresh` into `live`.
---@param live table
---@param first table
---@param fresh table
---@param path string # for the notice
---@param changes Changes
function data.update(live, first, fresh, path, changes)
  update_list(live, first, fresh, path, changes)
  local list_length = math.max(heap.length(first), heap.length(fresh))
  local function update_key(key)
    local is_index = math.type(key) == "integer" and key >= 1 and key <= list_length
    if is_index or evidence.same(first[key], fresh[key]) then return end
    local inner = ((path:find "%.yaml$" or path:find "%.tm[xj]$") and "" or path .. ".") .. tostring(key)
    if not both_tables(first[key], fresh[key]) then
      rawset(live, key, deep_copy(fresh[key]))
      changes:data(inner, first[key], fresh[key])
    elseif type(rawget(live, key)) == "table" then
      data.update(rawget(live, key), first[key], fresh[key], inner, changes)
    end
  end
  for key in next, first do
    if fresh[key] == nil then update_key(key) end
  end
  for key in next, fresh do
    update_key(key)
  end
end

return data
