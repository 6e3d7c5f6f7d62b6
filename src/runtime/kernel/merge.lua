-- The three-way merge of a reload: what was edited takes its new value, the rest keeps its live one.
--
-- Old tables and variables survive, and take the edits. New functions survive, and take the old
-- variables.

local pairing = require "kernel.pairing"
local snapshot = require "kernel.snapshot"
local threads = require "kernel.threads"

local merge = {}

local next, type, META = next, type, snapshot.META

-- Returns `agrees(first, fresh)`: whether a value is what it was at the last load.
local function judge(old_of, old_sources, new_sources)
  return function(first, fresh)
    if pairing.same(first, fresh) or first ~= nil and rawequal(old_of[fresh], first) then return true end
    local kind = type(first)
    if kind ~= type(fresh) then return false end
    if kind == "thread" then
      -- A task started at the top level starts again when its text is edited.
      local a, b = threads.own[first], threads.own[fresh]
      return not (a and b) or pairing.text(a, old_sources) == pairing.text(b, new_sources)
    end
    -- Iterators and wrapped coroutines cannot be compared, so the live one stays.
    local function opaque(fn)
      return not snapshot.fixed[fn] and not snapshot.is_script(fn)
    end
    return kind == "function" and opaque(first) and opaque(fresh)
  end
end

local function set(live, key, value)
  if key == META then
    debug.setmetatable(live, value)
  else
    rawset(live, key, value)
  end
end

--- Gives `live` the edits that turned `first` into `fresh`.
---@param live table
---@param first table
---@param fresh table
---@param agrees fun(first: any, fresh: any): boolean
---@param old_of table # for keys that are tables or functions
---@param new_of table
function merge.edit(live, first, fresh, agrees, old_of, new_of)
  local length, refill = #fresh, #first ~= #fresh
  for index = 1, refill and 0 or length do
    if not agrees(first[index], fresh[index]) then
      refill = true
      break
    end
  end
  if refill then
    for index = math.max(rawlen(live), #first), length + 1, -1 do
      rawset(live, index, nil)
    end
    for index = 1, length do
      rawset(live, index, fresh[index])
    end
  end
  local function in_list(key)
    return math.type(key) == "integer" and key >= 1 and key <= length
  end
  for key in next, first do
    if fresh[new_of[key] or key] == nil then set(live, key, nil) end
  end
  for key, value in next, fresh do
    if not in_list(key) and not agrees(first[old_of[key] or key], value) then set(live, old_of[key] or key, value) end
  end
end

local function replace_in_table(object, successor, visit)
  local moved = nil
  for key, value in next, object do
    local kind = type(value)
    if kind ~= "string" and kind ~= "number" then
      if successor[value] then rawset(object, key, successor[value]) end
      visit(successor[value] or value)
    end
    kind = type(key)
    if kind ~= "string" and kind ~= "number" then
      if successor[key] then
        moved = moved or {}
        table.insert(moved, key)
      end
      visit(successor[key] or key)
    end
  end
  for _, key in ipairs(moved or {}) do
    rawset(object, successor[key], rawget(object, key))
    rawset(object, key, nil)
  end
end

local function replace_in_thread(thread, successor, visit)
  for level = 0, 200 do
    local call = debug.getinfo(thread, level, "f")
    if not call then break end
    if call.func and snapshot.is_script(call.func) then
      visit(call.func)
      for direction = -1, 1, 2 do
        for index = direction, direction * 255, direction do
          local name, value = debug.getlocal(thread, level, index)
          if not name then break end
          if successor[value] then debug.setlocal(thread, level, index, successor[value]) end
          visit(successor[value] or value)
        end
      end
    end
  end
end

-- Puts each object's successor in its place, wherever the running game holds it.
local function replace_everywhere(roots, successor)
  local seen, todo = { [sys] = true }, {}
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function" or kind == "thread") and not seen[value] then
      seen[value] = true
      todo[#todo + 1] = value
    end
  end
  visit(roots)
  while #todo > 0 do
    local object = table.remove(todo)
    if type(object) == "table" then
      replace_in_table(object, successor, visit)
      local meta = debug.getmetatable(object)
      if successor[meta] then debug.setmetatable(object, successor[meta]) end
      visit(successor[meta] or meta)
    elseif type(object) == "thread" then
      replace_in_thread(object, successor, visit)
    elseif not snapshot.fixed[object] then
      local of_script = snapshot.is_script(object)
      for index = 1, debug.getinfo(object, "u").nups do
        local _, value = debug.getupvalue(object, index)
        if of_script and successor[value] then debug.setupvalue(object, index, successor[value]) end
        if of_script or type(value) == "thread" then visit(successor[value] or value) end
      end
    end
  end
end

-- The new snapshot becomes the base of the next reload, in terms of the objects that survived.
local function rebased(new, successor)
  local base, function_only = { tables = {}, functions = new.functions, cells = {} }, function() end
  for object, copy in next, new.tables do
    replace_in_table(copy, successor, function_only)
    base.tables[successor[object] or object] = copy
  end
  for _, cell in next, new.cells do
    cell.value = successor[cell.value] or cell.value
    base.cells[debug.upvalueid(cell.fn, cell.index)] = cell
  end
  return base
end

--- Merges a scratch world into the live one.
---@param live World
---@param scratch World
---@param held table # other things that may hold the game's functions
function merge.worlds(live, scratch, held)
  local old, new = assert(live.first), snapshot.take(scratch.roots)
  local old_of, new_of = pairing.pair(old, new, live.roots, scratch.roots)
  local agrees = judge(old_of, old.tables[live.roots.sources], scratch.roots.sources)

  local successor = {}
  for fresh, former in next, old_of do
    if new.tables[fresh] then
      merge.edit(former, old.tables[former], new.tables[fresh], agrees, old_of, new_of)
      successor[fresh] = former
    elseif new.functions[fresh] then
      successor[former] = fresh
    elseif not agrees(former.value, fresh.value) then
      debug.setupvalue(former.fn, former.index, fresh.value)
    end
  end
  for fn, cells in next, new.functions do
    for index, cell in ipairs(cells) do
      if old_of[cell] then debug.upvaluejoin(fn, index, old_of[cell].fn, old_of[cell].index) end
    end
  end
  replace_everywhere({ live.roots, held, getmetatable "" }, successor)
  live.first = rebased(new, successor)
end

return merge
