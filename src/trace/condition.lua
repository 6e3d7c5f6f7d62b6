-- Compiles a breakpoint's condition, in a Lua state of its own: see condition.rs.
--
-- The condition sees each table of the trace through a view. `read(table, key, key_table)` gives a value, or else
-- nil and the number of a table. With no table, it gives a variable.

local source = ...
---@type function
local read
local views, numbers = {}, {}
local View = {}

local function viewed(value, number)
  if not number then return value end
  if not views[number] then
    views[number] = setmetatable({}, View)
    numbers[views[number]] = number
  end
  return views[number]
end

function View.__index(view, key)
  return viewed(read(numbers[view], key, numbers[key]))
end

function View.__len(view)
  local length = 0
  while view[length + 1] ~= nil do
    length = length + 1
  end
  return length
end

local condition = assert(load("return (" .. source .. "\n)", "=condition", "t", setmetatable({}, View)))

return function(reader)
  read, views, numbers = reader, {}, {}
  return condition()
end
