-- What the `scripts/engine/` inside a replay of format 1 expects of the kernel, beyond what today's does.

local format1 = {}

if launch.format1 then
  function sys.tracing()
    return launch.tracing
  end
end

--- Its loop takes the events of a step as a list, and has no say in what `input` sees meanwhile.
---@param loop table
---@param advance_main function
function format1.step(loop, advance_main)
  local events = {}
  for event in sys.next_event do
    table.insert(events, event)
  end
  loop.step(events, advance_main)
end

return format1
