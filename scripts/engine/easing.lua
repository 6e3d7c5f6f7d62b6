-- Curves for animations. Each takes the share of the time gone, from 0 to 1, and gives the share of
-- the way.

---@type table<string, fun(t: number): number>
local easing = {}

function easing.linear(t)
  return t
end

-- Starts slowly.
function easing.ease_in(t)
  return t * t * t
end

-- Ends slowly.
function easing.ease_out(t)
  return 1 - easing.ease_in(1 - t)
end

-- Starts and ends slowly.
function easing.smooth(t)
  return t * t * (3 - 2 * t)
end

-- Goes a little too far, then settles.
function easing.overshoot(t)
  local left = 1 - t
  return 1 - left * left * (2.7 * left - 1.7)
end

return easing
