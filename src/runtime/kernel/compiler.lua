-- Turns the text of a file into a function, with what a reload needs to reach its locals.

local compiler = {
  ---@type string? # the last one raised
  syntax_error = nil,
}

local NAME = "[%a_\128-\255][%w_\128-\255]*"

local function compiles(source)
  return load(source, "", "t") ~= nil
end

-- The names, commas and attributes after each `local`. A plain search is ten times as fast as a pattern.
local function declarations(source)
  local position = 1
  return function()
    local _, last = source:find("local", position, true)
    if not last then return nil end
    local declaration = source:match("^[%w_\128-\255%s,<>]*", last + 1)
    position = last + 1 + #declaration
    return declaration
  end
end

-- Adds a closure that captures every top-level local, which is how a reload reaches them.
-- It names whatever follows `local`: the names that are not top-level locals are just globals to it.
local function with_locals_kept(source)
  local uses, seen = { "local _ do local _ = _ENV end" }, {}
  for declaration in declarations(source) do
    for name in declaration:gmatch(NAME) do
      if not seen[name] and compiles("_ = {" .. name .. " = 0}") then table.insert(uses, "_ = " .. name) end
      seen[name] = true
    end
  end
  local cut = sys.end_of_body(source)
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

-- By file name, the two texts that were last run: a reload runs the old one and the new one.
local latest, previous = {}, {}

local function is_built_in(file)
  return file:find "^<engine>/" ~= nil
end

local function compile_factory(source, file, plain)
  local code = compiler.without_shebang(source)
  if not plain then
    -- Inside the factory, an error of syntax would be told badly, or be hidden. A built-in script has none.
    if not is_built_in(file) then compiler.compile(code, file) end
    local factory = load(with_locals_kept(code), "@" .. file, "t")
    if factory then return factory end
  end
  -- Only the engine's own scripts are plain.
  local load_text = plain and load_built_in or load
  return assert(load_text("local _, _ENV = ... return function(...) " .. code .. "\nend", "@" .. file))
end

--- A function that takes `keep` and the globals, and returns the file's chunk. That calls `keep` with a closure over
--- its top-level locals, unless it is `plain`.
---@param source string
---@param file string
---@param plain boolean
---@return function
function compiler.factory(source, file, plain)
  if not (latest[file] and latest[file].source == source) then
    local other = previous[file] and previous[file].source == source and previous[file]
    previous[file], latest[file] = latest[file], other or { source = source, factory = compile_factory(source, file, plain) }
  end
  return latest[file].factory
end

return compiler
