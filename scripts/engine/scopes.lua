-- Drawing under a transform or a clip. Each lasts for one function, so there is nothing to restore.

local LEAVE = setmetatable({}, {
  __close = function()
    sys.leave_view()
  end,
})

---@class TransformOptions
---@field x? number
---@field y? number
---@field scale? number

--- Calls `draw` with the origin moved to `x`, `y`, and all lengths multiplied by `scale`.
--- Example: gfx.transform({ x = 400, y = 300, scale = 2 }, function() gfx.circle(0, 0, 50, "gold") end)
---@param transform TransformOptions
---@param draw function
function gfx.transform(transform, draw)
  sys.enter_view(transform.x or 0, transform.y or 0, transform.scale or 1)
  local _ <close> = LEAVE
  draw()
end

--- Calls `draw`, and keeps only what falls inside a rectangle.
--- Example: gfx.clip(0, 0, 400, 300, function() gfx.circle(400, 300, 100, "gold") end)
---@param x number
---@param y number
---@param width number
---@param height number
---@param draw function
function gfx.clip(x, y, width, height, draw)
  sys.enter_clip(x, y, width, height)
  local _ <close> = LEAVE
  draw()
end
