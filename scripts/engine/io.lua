-- Lua's `io`, written again so that it only reaches the game's files. It gives the same errors and codes.

local File = {}
File.__index = File
File.__name = "FILE*"

-- The numbers that C's `errno` would have, which Lua returns after a message.
local NO_SUCH_FILE = 2
local BAD_DESCRIPTOR = 9
local INVALID_ARGUMENT = 22
local ILLEGAL_SEEK = 29

-- Returns true, or nil and a message, as the functions of `io` do.
local function attempt(fn, ...)
  local ok, result = engine.try(fn, ...)
  if ok then return true end
  return nil, result
end

local function check_is_open(file)
  if getmetatable(file) ~= File then
    sys.fail {
      fr = "Il faut deux-points ici : fichier:read(), pas fichier.read().",
      en = "This needs a colon: file:read(), not file.read().",
    }
  end
  if file.closed then sys.fail { fr = "Ce fichier est déjà fermé.", en = "This file is closed already." } end
end

-- All that can be read. The keyboard is asked for lines until the pattern `wanted` is found ahead, or the input ends.
local function contents(file, wanted)
  while file.keyboard and not sys.silent() do
    if wanted and file.text:find(wanted, file.position + 1) then break end
    local line = sys.ask()
    if not line then break end
    file.text = file.text:sub(file.position + 1) .. line .. "\n"
    file.position = 0
  end
  file.text = file.text or sys.read_file(file.path, file.binary)
  return file.text
end

local function take(file, count)
  file.position = file.position + count
  return file.text:sub(file.position - count + 1, file.position)
end

-- How much of a text, from a position, could be the start of a number. Standard Lua reads that much and no more.
local function numeral_length(all, start)
  local position = start
  local function skip(pattern)
    local after = all:match("^" .. pattern .. "()", position)
    position = after or position
    return after ~= nil
  end
  skip "[-+]"
  local is_hexadecimal = skip "0[xX]"
  local digits = is_hexadecimal and "%x+" or "%d+"
  local has_whole_part = skip(digits)
  local has_fraction = skip "%." and skip(digits)
  if (has_whole_part or has_fraction) and skip(is_hexadecimal and "[pP]" or "[eE]") then skip "[-+]?%d*" end
  return position - start
end

local function read_one(file, format)
  if math.type(format) then
    local left = #contents(file, ".") - file.position
    if left <= 0 then return nil end
    return take(file, math.min(format, left))
  end
  local letter = tostring(format):match "^%*?(.)"
  if letter == "a" then return take(file, math.max(0, #contents(file) - file.position)) end
  if letter == "n" then
    local all = contents(file, "%S")
    take(file, #(all:match("^%s*", file.position + 1) or ""))
    local word = take(file, numeral_length(all, file.position + 1))
    -- At the keyboard the rest of the line goes too, or a wrong entry would be read for ever.
    if file.keyboard and (not tonumber(word) or file.text:find("^%s*$", file.position + 1)) then
      file.position = #file.text
    end
    return tonumber(word)
  end
  if letter ~= "l" and letter ~= "L" then error("bad argument to 'read' (invalid format)", 0) end
  local all = contents(file, "\n")
  if file.position >= #all then return nil end
  local line_end = all:find("\n", file.position + 1, true) or #all
  local line = take(file, line_end - file.position)
  if letter == "l" then line = line:match "^[^\n]*" end
  return line
end

function File:read(...)
  check_is_open(self)
  if not self.readable then return nil, "Bad file descriptor", BAD_DESCRIPTOR end
  local results = table.pack(...)
  for index = 1, math.max(1, results.n) do
    results[index] = read_one(self, results[index] or "l")
    if results[index] == nil then return table.unpack(results, 1, index) end
  end
  return table.unpack(results, 1, math.max(1, results.n))
end

function File:lines(...)
  check_is_open(self)
  local formats = table.pack(...)
  return function()
    return self:read(table.unpack(formats, 1, formats.n))
  end
end

function File:write(...)
  check_is_open(self)
  if not self.writable then return nil, "Bad file descriptor", BAD_DESCRIPTOR end
  local pieces = table.pack(...)
  for index = 1, pieces.n do
    local kind = type(pieces[index])
    if kind ~= "string" and kind ~= "number" then
      error(("bad argument #%d to 'write' (string expected, got %s)"):format(index, kind), 0)
    end
  end
  if self.screen then
    sys.write(table.concat(pieces))
  elseif not sys.silent() then
    local position = nil -- the end of the file
    if not self.appends then position = self.position end
    self.position = sys.write_file(self.path, position, table.concat(pieces))
    self.text = nil
  end
  return self
end

function File:seek(from, offset)
  check_is_open(self)
  if not self.path then return nil, "Illegal seek", ILLEGAL_SEEK end
  local origin = self.position
  if from == "set" then origin = 0 end
  if from == "end" then origin = #contents(self) end
  local position = origin + (offset or 0)
  if position < 0 then return nil, "Invalid argument", INVALID_ARGUMENT end
  self.position = position
  return position
end

function File:flush()
  check_is_open(self)
  if not (self.path and self.writable) then return self end
  local saved, problem = attempt(sys.flush_files)
  if not saved then engine.warn(tostring(problem)) end
  return saved and self, problem
end

function File:close()
  local saved, problem = self:flush()
  -- An imagined move closes only what it has opened.
  if self.imagined or not sys.silent() then self.closed = self.path ~= nil end
  return saved and true, problem
end

function File:setvbuf()
  check_is_open(self)
  return true
end

function File:__close()
  if not self.closed then self:close() end
end

function File:__tostring()
  if self.closed then return "file (closed)" end
  return "file (" .. (self.path or "console") .. ")"
end

---@type table<string, any>
local library = {
  stdin = setmetatable({ keyboard = true, readable = true, text = "", position = 0 }, File),
  stdout = setmetatable({ screen = true, writable = true }, File),
  stderr = setmetatable({ screen = true, writable = true }, File),
}
local default = { input = library.stdin, output = library.stdout }

-- Reads the data folder, then the project. Writes only the data folder.
function library.open(path, mode)
  if type(path) ~= "string" then error("bad argument #1 to 'open' (string expected, got " .. type(path) .. ")", 0) end
  local letter, plus, binary = (mode or "r"):match "^([rwa])(%+?)(b?)$"
  if not letter then error("bad argument #2 to 'open' (invalid mode)", 0) end
  local file = { path = path, position = 0, appends = letter == "a", imagined = sys.silent() }
  file.readable = letter == "r" or plus == "+"
  file.writable = letter ~= "r" or plus == "+"
  file.binary = binary == "b" or file.writable
  local opened, problem = attempt(function()
    if letter == "r" then return contents(file) end
    if letter == "w" then return sys.empty_file(path) end
    sys.write_file(path, nil, "")
  end)
  if not opened then return nil, problem, NO_SUCH_FILE end
  return setmetatable(file, File)
end

local function open_or_fail(path, mode)
  local file, problem = library.open(path, mode)
  return file or sys.fail(problem)
end

function library.lines(path, ...)
  local file = default.input
  if path then file = open_or_fail(path, "r") end
  return file:lines(...)
end

for name, mode in pairs { input = "r", output = "w" } do
  library[name] = function(file)
    if type(file) == "string" then file = open_or_fail(file, mode) end
    default[name] = file or default[name]
    return default[name]
  end
end

function library.read(...)
  return default.input:read(...)
end

function library.write(...)
  return default.output:write(...)
end

function library.flush()
  return default.output:flush()
end

function library.close(file)
  return (file or default.output):close()
end

function library.type(file)
  if getmetatable(file) ~= File then return nil end
  return file.closed and "closed file" or "file"
end

_ENV["io"] = library
