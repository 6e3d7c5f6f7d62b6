-- Turns the text of a file into a function, with what a reload needs to reach its locals.

local compiler = {
  ---@type string? # the last one raised
  syntax_error = nil,
}

local NAME = "[%a_\128-\255][%w_\128-\255]*"

local function compiles(source)
  return load(source, "", "t") ~= nil
end

-- Where the file's last statement starts if it is a `return`, else its end. Lua's own compiler
-- tells a real one from one in a function, a string or a comment.
local function end_of_body(source)
  local places = {}
  for at in source:gmatch "()return" do
    table.insert(places, at)
  end
  for index = #places, 1, -1 do
    local before = source:sub(1, places[index] - 1)
    if compiles(before .. " ;") and not compiles(before .. " =") then return places[index] end
    if index == #places and compiles(source .. "\n;;") then break end
  end
  return #source + 1
end

-- Adds a closure that captures every top-level local, which is how a reload reaches them.
-- It names whatever follows `local`: the names that are not top-level locals are just globals to it.
local function with_locals_kept(source)
  local uses, seen = { "local _ do local _ = _ENV end" }, {}
  for declaration in source:gmatch "local([%w_\128-\255%s,<>]+)" do
    for name in declaration:gmatch(NAME) do
      if not seen[name] and compiles("_ = {" .. name .. " = 0}") then table.insert(uses, "_ = " .. name) end
      seen[name] = true
    end
  end
  local cut = end_of_body(source)
  local keep = (cut > #source and "\n" or "") .. ";__keep(function() " .. table.concat(uses, " ") .. " end);"
  return "local __keep, _ENV = ... return function(...) "
    .. source:sub(1, cut - 1)
    .. keep
    .. source:sub(cut)
    .. "\nend"
end

---@param source string
---@return string
function compiler.without_shebang(source)
  return source:sub(1, 2) == "#!" and "--" .. source or source
end

--- Compiles a text, or raises an error that is known to be one of syntax.
---@param code string
---@param file string
---@param globals? table
---@return function
function compiler.compile(code, file, globals)
  sys.vet(file)
  local chunk, problem = load(code, "@" .. file, "t", globals)
  compiler.syntax_error = problem or compiler.syntax_error
  return chunk or error(problem, 0)
end

-- By file name. Only a file that changed is compiled again.
local compiled = {}

--- A function that takes `keep` and the globals, and returns the file's chunk. That calls `keep` with a closure over
--- its top-level locals, unless it is `plain`.
---@param source string
---@param file string
---@param plain boolean
---@return function
function compiler.factory(source, file, plain)
  if not (compiled[file] and compiled[file].source == source) then
    local code = compiler.without_shebang(source)
    if not plain then compiler.compile(code, file) end
    local factory = not plain and load(with_locals_kept(code), "@" .. file, "t")
      or assert(load("local _, _ENV = ... return function(...) " .. code .. "\nend", "@" .. file, "t"))
    compiled[file] = { source = source, factory = factory }
  end
  return compiled[file].factory
end

return compiler
