-- A match with a variant, whose hook the developer panel traces while both make objects.
local game = engine.game { name = "main", hooks = { weigh = "change" }, settings = { gain = { default = NUMBER } } }
local match = { pieces = {}, total = 0 }

return {
  update = function()
    match.variants = match.variants or game:start(match)
    match.variants:run(function()
      match.total = match.variants:call("weigh", match.total) % 1000003
      match.variants:trace("weighed " .. match.total)
    end)
    match.total = match.total + match.variants:imagine().variants:run(math.random, 9)
  end,
  draw = function(y)
    gfx.text(match.total .. tostring {}, 0, y)
  end,
}
