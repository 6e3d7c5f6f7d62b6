-- What Lua knew when a script failed, for `report.rs` to word.

local inspect = require "kernel.inspect"
local compiler = require "kernel.compiler"
local loader = require "kernel.loader"

local report = {}

local MOST_NAMES = 2000

local function describe(err)
  if type(err) == "string" then return err end
  local ok, message = pcall(function()
    if type(err) ~= "table" or getmetatable(err) then return tostring(err) end
    return (err.fr or err.en) and tr(err) or inspect.brief(err, 160)
  end)
  return ok and message or "error"
end

local function field(value, name)
  for _, holder in ipairs(inspect.lineage(value)) do
    if rawget(holder, name) ~= nil then return rawget(holder, name) end
  end
end

-- What a path such as `ball.x` holds in a call, and what holds that.
local function follow(scope, path)
  local first, rest = path:match "^([^.]*)(.*)$"
  local value, owner = field(loader.world and loader.world.roots.globals, first), nil
  if scope[first] then value = scope[first].value end
  for name in rest:gmatch "[^.]+" do
    value, owner = field(value, name), value
  end
  return value, owner
end

---@param failure Failure
---@return table
function report.of(failure)
  local told = { message = describe(failure.error), frames = failure.frames }
  told.syntax = told.message == compiler.syntax_error
  local function scope_of(call)
    return failure.frames[call] and failure.frames[call].scope or {}
  end

  function told.look(call, path)
    local value, owner = follow(scope_of(call), path)
    local is_method = type(value) == "function" and (type(owner) == "string" or debug.getlocal(value, 1) == "self")
    return is_method and "method" or type(value), inspect.brief(value)
  end

  function told.value(call, path)
    return (follow(scope_of(call), path))
  end

  function told.names(call, path)
    local names, globals = {}, loader.world and loader.world.roots.globals
    for _, holder in
      ipairs(path == "" and { scope_of(call), globals } or inspect.lineage((follow(scope_of(call), path))))
    do
      for name in next, holder do
        if #names > MOST_NAMES or math.type(name) and name > MOST_NAMES then break end
        if type(name) == "string" then table.insert(names, path == "" and name or path .. "." .. name) end
      end
    end
    return names
  end

  return told
end

return report
