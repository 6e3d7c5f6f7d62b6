-- Tables read from data files during play follow their file, by the same rule as the code.
-- Those read while the game loads need nothing: a reload reads them again.

local loader = require "kernel.loader"
local merge = require "kernel.merge"
local pairing = require "kernel.pairing"

local follow = {}

-- For each file, as "kind path": what it held when last read, and the live tables made from it.
local followed = {}

-- Called by `files.lines`, `files.yaml` and `files.level`.
function follow_file(value, kind, path)
  if type(value) ~= "table" or not loader.world.first then return end
  local key = kind .. " " .. path
  followed[key] = followed[key]
    or { kind = kind, path = path, first = sys.parse_file(kind, path), tables = setmetatable({}, { __mode = "k" }) }
  followed[key].tables[value] = true
end

local function deep_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in next, value do
    copy[key] = deep_copy(item)
  end
  return copy
end

local function both_tables(a, b)
  return type(a) == "table" and type(b) == "table"
end

-- Items are matched by their place.
local function update(live, first, fresh)
  local refilled = pairing.list_edited(first, fresh)
  merge.edit(live, first, fresh, function(a, b)
    return pairing.same(a, b) or both_tables(a, b)
  end, {}, {})
  for key, value in next, fresh do
    local in_list = math.type(key) == "integer"
    if both_tables(first[key], value) and type(live[key]) == "table" and not (in_list and refilled) then
      update(live[key], first[key], value)
    end
  end
end

--- Reads the changed files, which may fail, and returns the function that applies them.
---@param changed table<string, true>
---@return function
function follow.prepare(changed)
  local fresh = {}
  for key, file in pairs(followed) do
    if changed[file.path:gsub("^%./", "")] then
      collectgarbage() -- a file that nothing holds any more has no say
      if next(file.tables) then
        fresh[file] = sys.parse_file(file.kind, file.path)
      else
        followed[key] = nil
      end
    end
  end
  return function()
    for file, value in pairs(fresh) do
      if type(value) == "table" then
        for live in pairs(file.tables) do
          update(live, file.first, deep_copy(value))
        end
        file.first = value
      end
    end
  end
end

return follow
