-- The main file of `engine test`. It is given a test file's module name and a number: it runs that test, or for 0
-- prints the names of them all. Private.

local MARK = "\1" -- before each name, and at the very end

local tests = {}

local function show(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth > 3 then return "{…}" end
  local items = {}
  for key, item in pairs(value) do
    table.insert(items, (key == #items + 1 and "" or tostring(key) .. " = ") .. show(item, depth + 1))
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

local function same(a, b, seen)
  if math.type(a) and math.type(b) then return a == b or math.abs(a - b) < 1e-9 end
  if type(a) ~= "table" or type(b) ~= "table" or seen[a] == b then return a == b or seen[a] ~= nil and seen[a] == b end
  seen[a] = b
  for _, keys in ipairs { a, b } do
    for key in pairs(keys) do
      if not same(a[key], b[key], seen) then return false end
    end
  end
  return true
end

--- Declares a test, in a file whose name ends in `_test.lua`. Each one runs in a fresh game, which cannot save.
---@param name string
---@param check function
function test(name, check)
  table.insert(tests, { name = tr(name), check = check })
end

--- Fails the test unless two values are equal. Tables are compared by what they hold, and numbers within 1e-9.
---@param got any
---@param expected any
function expect(got, expected)
  if same(got, expected, {}) then return end
  error(
    tr({ fr = "Attendu : %s. Obtenu : %s.", en = "Expected: %s. Got: %s." }):format(show(expected, 1), show(got, 1)),
    2
  )
end

local write, quit, wanted = io.write, engine.quit, tonumber(arg[2])
require(arg[1])
for number, one in ipairs(tests) do
  if wanted == 0 then write(MARK, one.name) end
  if wanted == number then one.check() end
end
write(MARK)
quit()
