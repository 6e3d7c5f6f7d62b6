-- What Lua knew when a script failed, for `explain` to word.

local loader = require "kernel.loader"

local report = {}

local MOST_NAMES = 5000

-- Every name that the failing line could have meant.
local function names_in(...)
  local names = {}
  for _, scope in ipairs { ... } do
    for name, value in next, scope do
      if type(name) == "string" then
        table.insert(names, name)
        local listed = 0
        for field in next, type(value) == "table" and value or {} do
          listed = listed + 1
          if listed > 200 or #names > MOST_NAMES then break end
          if type(field) == "string" then table.insert(names, name .. "." .. field) end
        end
      end
    end
  end
  return names
end

local function describe(err)
  if type(err) == "string" then return err end
  local ok, message = pcall(function()
    return type(err) == "table" and not getmetatable(err) and (err.fr or err.en) and tr(err) or tostring(err)
  end)
  return ok and message or "error"
end

---@param failure { error: any, frames: table[], variables: table }
---@return table
function report.of(failure)
  local names = names_in(failure.variables, loader.world and loader.world.roots.globals or {})
  return { message = describe(failure.error), frames = failure.frames, names = names }
end

return report
