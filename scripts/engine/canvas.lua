-- `gfx.canvas`: a picture that lasts from one frame to the next.
--
-- It is made of plain Lua values, so it is copied, rewound, reloaded and stored like any other table. Its pixels are in
-- strings, which `api/strips.rs` describes. A string cannot be changed, so `set` only notes a *dot*. The dots are
-- *settled* into the strings together, before anything needs the whole picture.

local byte = string.byte

---@class Canvas
---@field width integer
---@field height integer
---@field package pixels table
---@field package dots table<integer, integer> # by the pixel's place, row by row from 0
---@field package dot_count integer
local Canvas = {}
Canvas.__index = Canvas

local STRIP = 4096 -- pixels in each string
local FIRST_STRIP = 2 -- the index of the first of them in `pixels`
local MOST_DOTS = 1 << 17 -- that may wait before they are settled

--- A picture that lasts from one frame to the next: a clear one of this size, or a copy of an image file or of another
--- canvas. It goes wherever an image's path does, and has a `width` and a `height`.
--- Example: local map = gfx.canvas(160, 120); gfx.image(map, 0, 0, { scale = 5 })
---@param width integer|string|Canvas
---@param height? integer
---@return Canvas
function gfx.canvas(width, height)
  local canvas = setmetatable({ pixels = { canvas_format = 1 }, dots = {}, dot_count = 0 }, Canvas)
  sys.start_canvas(canvas, width, height)
  return canvas
end

function Canvas:__tostring()
  return ("canvas %d × %d"):format(self.width, self.height)
end

local STOP_PAINTING = {
  __close = function(scope)
    sys.stop_painting(scope.depth)
  end,
}

--- Calls `draw`, whose `gfx` calls go to the canvas. They show on it once `draw` has returned, so it cannot wait.
--- Example: local sun = gfx.canvas(64, 64); sun:paint(function() gfx.circle(32, 32, 30, "gold") end)
---@param draw function
function Canvas:paint(draw)
  local depth = sys.start_painting(self)
  local _ <close> = setmetatable({ depth = depth }, STOP_PAINTING)
  sys.call_without_waiting(draw)
  sys.finish_painting(self, depth)
end

--- Gives every pixel this colour, or makes them all clear again.
--- Example: local sky = gfx.canvas(8, 8); sky:clear "blue"; print(sky:get(0, 0)) --> 0 0 255 255
---@param color? Color
function Canvas:clear(color)
  sys.clear_canvas(self, color)
end

--- Sets all the pixels at once, which is far quicker than `set`. `cells` lists them row by row, or is a list of rows.
--- Each takes the colour `palette[cell]`, and is clear where that is nil.
--- Example: local flag = gfx.canvas(3, 1); flag:fill({ 1, 2, 3 }, { "blue", "white", "red" })
---@param cells table
---@param palette table
function Canvas:fill(cells, palette)
  sys.fill_canvas(self, cells, palette)
end

-- The number of a pixel, row by row from 0. It is nil outside the canvas.
local function place_of(canvas, x, y)
  local width = canvas.width
  if x >= 0 and x < width and y >= 0 and y < canvas.height then return y // 1 * width + x // 1 end
end

--- Replaces one pixel, counted from 0. Outside the canvas it does nothing.
--- Example: local sky = gfx.canvas(8, 8); sky:set(3, 2, "white")
---@param x number
---@param y number
---@param color Color
function Canvas:set(x, y, color)
  local pixel = sys.pixel(color)
  local place = place_of(self, x, y)
  if not place then return end
  local count = self.dot_count + 1
  self.dots[place] = pixel
  self.dot_count = count
  if count == MOST_DOTS then
    sys.settle_canvas(self)
  elseif count == 1 and sys.loading() then
    -- A reload compares whole pictures.
    sys.once_loaded(function()
      sys.settle_canvas(self)
    end)
  end
end

--- The red, green, blue and opacity of one pixel, each from 0 to 255. Outside the canvas they are all 0.
--- Example: print(gfx.canvas("assets/icon.png"):get(0, 0)) --> 0 0 0 0
---@param x number
---@param y number
---@return integer, integer, integer, integer
function Canvas:get(x, y)
  local place = place_of(self, x, y)
  local dot = self.dots[place]
  local red, green, blue, opacity
  if dot then
    red = dot & 255
    green = (dot >> 8) & 255
    blue = (dot >> 16) & 255
    opacity = dot >> 24
  elseif place then
    local start = 4 * (place % STRIP) + 1
    red, green, blue, opacity = byte(self.pixels[place // STRIP + FIRST_STRIP], start, start + 3)
  end
  if opacity == 255 then return red, green, blue, 255 end
  if not opacity or opacity == 0 then return 0, 0, 0, 0 end
  -- A colour is kept multiplied by its opacity.
  local half = opacity // 2
  return (255 * red + half) // opacity, (255 * green + half) // opacity, (255 * blue + half) // opacity, opacity
end
