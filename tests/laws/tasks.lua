-- Tasks, timers and coroutines, suspended inside `pcall`, `pairs` and `gmatch`, and used as keys.
local said, dot, running = "", { x = 0 }, {}

-- MORE timer.every(0.1, function() end)
timer.start(function()
  while true do
    for word in ("un deux trois quatre"):gmatch "%a+" do
      pcall(function()
        local _ <close> = setmetatable({}, { __close = function() said = word .. math.random(99) end })
        timer.wait(NUMBER / 200)
        assert(math.random(3) > 1)
      end)
    end
  end
end)
timer.every(NUMBER / 40, function()
  timer.tween(0.3, dot, { x = math.random(800) + RULE })
end)

local function count()
  for _, number in pairs { [{}] = 1, [{}] = 2, [function() end] = 3 } do
    coroutine.yield(number)
  end
end

return {
  update = function()
    running[coroutine.wrap(count)] = true
    for resume in pairs(running) do
      local number = resume()
      dot.x = dot.x + (number or 0) * math.random(3)
      running[resume] = number
    end
  end,
  draw = function(y)
    gfx.text(said, dot.x, y)
  end,
}
