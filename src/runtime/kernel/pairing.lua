-- Finds, for each table, function and variable of a new world, its old self.

local pairing = {}

-- Stops two rings of different lengths from being tried in every rotation.
local MOST_CANDIDATES = 4

local function is_object(value)
  local kind = type(value)
  return kind == "table" or kind == "function" or kind == "thread"
end

--- Whether two plain values are the same. `1` and `1.0` are not; two NaNs are.
---@param a any
---@param b any
---@return boolean
function pairing.same(a, b)
  if rawequal(a, b) then return type(a) ~= "number" or math.type(a) == math.type(b) end
  return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

--- Whether the length or a plain item of a list was edited.
---@param old table
---@param new table
---@return boolean
function pairing.list_edited(old, new)
  if #old ~= #new then return true end
  for index = 1, #old do
    local a, b = old[index], new[index]
    if not pairing.same(a, b) and not (is_object(a) and type(a) == type(b)) then return true end
  end
  return false
end

-- Every pair that stands at the same place in both worlds, nearest the roots first.
local function candidates(old, new, old_roots, new_roots)
  local found, tried, rivals = {}, {}, {}

  local function propose(a, b)
    tried[a] = tried[a] or {}
    if tried[a][b] or (rivals[a] or 0) >= MOST_CANDIDATES then return end
    tried[a][b] = true
    rivals[a], rivals[b] = (rivals[a] or 0) + 1, (rivals[b] or 0) + 1
    table.insert(found, { old = a, new = b, rank = #found })
  end

  local function propose_values(a, b)
    if
      a ~= nil
      and not rawequal(a, b)
      and (old.tables[a] and new.tables[b] or old.functions[a] and new.functions[b])
    then
      propose(a, b)
    end
  end

  propose(old_roots, new_roots)
  for _, pair in ipairs(found) do
    local a, b = pair.old, pair.new
    if old.tables[a] then
      local first, fresh = old.tables[a], new.tables[b]
      local refilled = nil
      for key, value in next, fresh do
        local kind = type(value)
        if kind == "table" or kind == "function" then
          local in_list = math.type(key) == "integer" and key >= 1 and key <= math.max(#first, #fresh)
          if in_list and refilled == nil then refilled = pairing.list_edited(first, fresh) end
          if not (in_list and refilled) then propose_values(first[key], value) end
        end
      end
    elseif old.functions[a] then
      for _, cell in ipairs(new.functions[b]) do
        for _, former in ipairs(old.functions[a]) do
          -- A factory's `n` is not the file's `n`.
          if former.name == cell.name and former.top == cell.top then propose(former, cell) end
        end
      end
    else
      propose_values(a.value, b.value)
    end
  end
  return found, rivals
end

--- The text of a function, or only its first line.
---@param fn function
---@param sources table<string, string>
---@param first_line_only? boolean
---@return string
function pairing.text(fn, sources, first_line_only)
  local info, lines = debug.getinfo(fn, "S"), {}
  local last, number = first_line_only and info.linedefined or info.lastlinedefined, 0
  for line in (sources[info.source] or ""):gmatch "[^\n]*" do
    number = number + 1
    if number > last then break end
    if number >= info.linedefined then table.insert(lines, line) end
  end
  return table.concat(lines, "\n")
end

--- Pairs two worlds one to one.
---
--- After `scene = menu` is edited into `scene = game`, the old menu stands both where the new menu
--- does and where the new game does. The pairs with the fewest rivals are settled first, which
--- leaves that place unpaired: an edit.
---@param old Snapshot
---@param new Snapshot
---@param old_roots table
---@param new_roots table
---@return table old_of, table new_of
function pairing.pair(old, new, old_roots, new_roots)
  local found, rivals = candidates(old, new, old_roots, new_roots)
  local old_of, new_of, contested = {}, {}, {}
  for _, pair in ipairs(found) do
    local a, b = pair.old, pair.new
    if rivals[a] == 1 and rivals[b] == 1 then
      old_of[b], new_of[a] = a, b
    else
      pair.doubt = math.min(rivals[a], rivals[b])
      if
        type(a) == "function" and pairing.text(a, old_roots.sources, true) == pairing.text(b, new_roots.sources, true)
      then
        pair.doubt = pair.doubt - 0.5
      end
      table.insert(contested, pair)
    end
  end
  table.sort(contested, function(a, b)
    return a.doubt < b.doubt or a.doubt == b.doubt and a.rank < b.rank
  end)
  for _, pair in ipairs(contested) do
    if not new_of[pair.old] and not old_of[pair.new] then
      old_of[pair.new], new_of[pair.old] = pair.old, pair.new
    end
  end
  return old_of, new_of
end

return pairing
