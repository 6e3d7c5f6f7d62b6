-- Which file a name given to `require` stands for.

local search = {}

--- Raises an error if there is none.
---@param name string
---@param templates string # `package.path`
---@return string path, string source, string file
function search.module(name, templates)
  local stem = name:gsub("%.", "/")
  for template in templates:gmatch "[^;]+" do
    local path = template:gsub("%?", function()
      return stem
    end)
    local inside, source, file = pcall(sys.script, path)
    if inside and source then return path, source, file end
  end
  if stem:sub(-4) == "/lua" then
    sys.fail(
      { fr = 'Le module "' .. name .. '" est introuvable.', en = 'The module "' .. name .. '" was not found.' },
      { fr = "Avec require, on n'écrit pas .lua.", en = "With require, leave out .lua." }
    )
  end
  sys.script(stem .. ".lua")
  return sys.missing_script(stem .. ".lua")
end

return search
