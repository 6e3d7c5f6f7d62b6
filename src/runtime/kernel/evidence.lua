-- How likely it is that an object of the new rehearsal is one of the old rehearsal.

local evidence = {}

local next, rawget, rawequal, type, kind, serial = next, rawget, rawequal, type, heap.kind, heap.serial

-- A birth is a site and, in these low bits, a rank there. src/vm/births.rs has the same number.
evidence.RANK_BITS = 20

-- The reasons to pair two objects, strongest first. Above them all is having the same place and the same birth.
-- A *steady* site has made as many objects in both rehearsals, so each of them has a twin.
evidence.REORDERED = 1 -- the same key, site and contents, in a table that has the same keys as before
evidence.MOVED = 2 -- in the same table, with the same birth at a steady site whose lines were not edited
evidence.NAME = 3 -- the same variable; the next rank if the contents differ
evidence.KEY = 5 -- the same key; the next rank if the contents differ
evidence.HAS_A_TWIN = 4 -- added to those two: after `scene = menu` becomes `scene = game`, each has a better claim
evidence.WEAKEST = 10

--- Whether two plain values are the same. `1` and `1.0` are not; two NaNs are.
---@param a any
---@param b any
---@return boolean
function evidence.same(a, b)
  if rawequal(a, b) then return type(a) ~= "number" or math.type(a) == math.type(b) end
  return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

---@param object any
---@return integer? # nil if it was not made by a script while the files loaded
function evidence.site(object)
  local number = serial(object)
  return number and number < 0 and number >> evidence.RANK_BITS or nil
end

local function is_within(part, whole)
  for key, value in next, part do
    if not kind(key) and not kind(value) and not evidence.same(value, rawget(whole, key)) then return false end
  end
  return true
end

--- Whether two tables hold the same plain values, or two functions do the same.
---@param old any
---@param new any
---@return boolean
function evidence.alike(old, new)
  if kind(old) == "function" then return heap.fingerprint(old) == heap.fingerprint(new) end
  return kind(old) ~= "table" or is_within(old, new) and is_within(new, old)
end

--- A text that two objects share if they are alike.
---@param object any
---@return string
function evidence.signature(object)
  if kind(object) ~= "table" then return tostring(kind(object) == "function" and heap.fingerprint(object)) end
  local entries = {}
  for key, value in next, object do
    if not kind(key) and not kind(value) then table.insert(entries, tostring(key) .. "=" .. tostring(value)) end
  end
  table.sort(entries)
  return table.concat(entries, ",")
end

---@param old table
---@param new table
---@return boolean
function evidence.same_keys(old, new)
  local surplus = 0
  for key in next, old do
    if rawget(new, key) == nil then return false end
    surplus = surplus + 1
  end
  for _ in next, new do
    surplus = surplus - 1
  end
  return surplus == 0
end

--- How far `ipairs` would go. In a table with holes, `#` may say anything.
---@param list table
---@return integer
function evidence.length(list)
  local length = 0
  while rawget(list, length + 1) ~= nil do
    length = length + 1
  end
  return length
end

--- Whether the length or a plain item of a list was edited. An index then says nothing of who is who.
---@param old table
---@param new table
---@return boolean
function evidence.list_edited(old, new)
  local length = evidence.length(old)
  if length ~= evidence.length(new) then return true end
  for index = 1, length do
    local a, b = rawget(old, index), rawget(new, index)
    if not evidence.same(a, b) and not (kind(a) and kind(a) == kind(b)) then return true end
  end
  return false
end

return evidence
