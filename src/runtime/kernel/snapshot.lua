-- A record of what a world held at one moment: each table's entries, and each captured variable.

---@class Cell # a local variable, reached through a function that captures it
---@field fn function
---@field index integer
---@field name string
---@field value any
---@field top? string # for a top-level local, its file and name

---@class Snapshot
---@field tables table<table, table>
---@field functions table<function, Cell[]>
---@field cells table<any, Cell> # by `debug.upvalueid`

local snapshot = {
  -- The key under which a table's metatable is recorded.
  META = {},
  -- The functions that all worlds share: Lua's and the engine's. They are plain values.
  ---@type table<function, true>
  fixed = {},
}

local next, type, getinfo = next, type, debug.getinfo

--- Whether a function was written in a script, and so has variables to look into.
---@param fn function
---@return boolean
function snapshot.is_script(fn)
  if snapshot.fixed[fn] then return false end
  local info = getinfo(fn, "S")
  return info.what ~= "C" and info.source:sub(1, 8) ~= "=kernel."
end

--- Adds all that `root` leads to, except what is recorded already.
---@param shot Snapshot
---@param root any
function snapshot.extend(shot, root)
  local tables, functions, cells = shot.tables, shot.functions, shot.cells
  local todo, count = { root }, 1
  while count > 0 do
    local object = todo[count]
    count = count - 1
    if type(object) == "table" and not tables[object] then
      local copy = {}
      tables[object] = copy
      for key, value in next, object do
        copy[key] = value
        local kind = type(value)
        if kind == "table" or kind == "function" then
          count = count + 1
          todo[count] = value
        end
        kind = type(key)
        if kind == "table" or kind == "function" then
          count = count + 1
          todo[count] = key
        end
      end
      copy[snapshot.META] = debug.getmetatable(object)
      count = count + 1
      todo[count] = copy[snapshot.META]
    elseif type(object) == "function" and not functions[object] and snapshot.is_script(object) then
      functions[object] = {}
      for index = 1, getinfo(object, "u").nups do
        local id, name, value = debug.upvalueid(object, index), debug.getupvalue(object, index)
        cells[id] = cells[id] or { fn = object, index = index, name = name, value = value }
        functions[object][index] = cells[id]
        count = count + 1
        todo[count] = value
      end
    end
  end
end

--- Names the top-level locals of the files in `locals`.
---@param shot Snapshot
---@param locals table<string, function>
function snapshot.name_locals(shot, locals)
  for file, closure in next, locals do
    for _, cell in ipairs(shot.functions[closure] or {}) do
      cell.top = file .. ":" .. cell.name
    end
  end
end

---@param roots table
---@return Snapshot
function snapshot.take(roots)
  local shot = { tables = { [sys] = {} }, functions = {}, cells = {} }
  snapshot.extend(shot, roots)
  shot.tables[sys] = nil
  snapshot.name_locals(shot, roots.locals)
  return shot
end

return snapshot
