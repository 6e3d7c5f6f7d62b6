-- Drawing under a transform, a clip or a layer. Each lasts for one function, so there is nothing to restore.

local LEAVE = setmetatable({}, {
  __close = function()
    sys.leave_view()
  end,
})

---@alias Camera { x: number, y: number, zoom: number?, angle: number? }

---@class TransformOptions
---@field x? number
---@field y? number
---@field scale? number
---@field scale_x? number
---@field scale_y? number
---@field angle? number

---@class LayerOptions
---@field blend? "normal"|"add"|"multiply"|"erase"
---@field opacity? number

--- Calls `draw` with the origin moved to `x`, `y`, lengths multiplied by `scale`, and all turned by `angle`.
--- `scale_x` and `scale_y` multiply one axis alone, and mirror it if they are negative.
--- Example: gfx.transform({ x = 400, y = 300, scale = 2 }, function() gfx.circle(0, 0, 50, "gold") end)
---@param transform TransformOptions
---@param draw function
function gfx.transform(transform, draw)
  sys.enter_view(transform.x or 0, transform.y or 0, transform.scale or 1, transform.angle)
  local _ <close> = LEAVE
  if transform.scale_x or transform.scale_y then sys.stretch(transform.scale_x or 1, transform.scale_y or 1) end
  draw()
end

--- Calls `draw` with a camera: the point `x`, `y` of the world shows in the middle, enlarged by `zoom`.
--- That is the middle of the window, or of the current `gfx.clip`. With `angle`, the camera is turned.
--- Example: gfx.camera({ x = 1000, y = 0, zoom = 2 }, function() print(gfx.to_local(400, 300)) end) --> 1000.0 0.0
---@param camera Camera
---@param draw function
function gfx.camera(camera, draw)
  if type(camera.x) ~= "number" or type(camera.y) ~= "number" then
    sys.fail {
      fr = "gfx.camera : camera.x et camera.y doivent être des nombres.",
      en = "gfx.camera: camera.x and camera.y must be numbers.",
    }
  end
  local x, y = sys.middle()
  gfx.transform({ x = x, y = y, scale = camera.zoom, angle = camera.angle and -camera.angle }, function()
    gfx.transform({ x = -camera.x, y = -camera.y }, draw)
  end)
end

--- Calls `draw`, and keeps only what falls inside a rectangle. A turned rectangle counts as the upright one around it.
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

--- Calls `draw` on a clear sheet, then lays the result on what is already drawn, with this `opacity`. With `blend`,
--- `"add"` brightens what is under it, `"multiply"` darkens it, and `"erase"` makes a hole in the layer around it.
--- Example: gfx.layer({ blend = "add" }, function() gfx.circle(400, 300, 90, "gold", { gradient = "transparent" }) end)
---@param options LayerOptions
---@param draw function
function gfx.layer(options, draw)
  sys.enter_layer(options.blend, options.opacity)
  local _ <close> = LEAVE
  draw()
end
