-- Pads kept in variables and as keys, fingers, and the cursor. A key makes it ask for the pads, which were keys till then.
local scores, trail, asks, last = {}, {}, false, nil

return {
  key = function(key)
    asks = asks or key == "a" or key == "space"
    print(input.cursor(key == "left"))
  end,
  update = function()
    for number = 1, asks and 2 or 0 do
      local pad = input.pad(number)
      if pad then
        local x, y = pad:stick()
        scores[pad], last = (scores[pad] or NUMBER) + x - y + (pad:pressed "a" and RULE or 0), pad
      end
    end
    for _, finger in ipairs(input.touches()) do
      trail[finger.id] = finger
    end
  end,
  draw = function(y)
    for pad, score in pairs(scores) do
      gfx.text(("%.2f %s %s"):format(score, pad == last, pad:down "left"), 200 * pad.number, y)
    end
    for _, finger in pairs(trail) do
      gfx.circle(finger.x, finger.y, 5)
    end
  end,
}
