-- The editor's board: it shows the draft, and turns drags and arrows into changes. Private.

local Draft = require "engine.editor.draft"
local common = require "engine.common"
local levels = require "engine.levels"
local phone = require "engine.phone"

local canvas = {}

local theme = ui.theme

local REACH = 9 -- pixels from which a handle is caught
local FINGER_REACH = 20
local CLICK_TOLERANCE = 4 -- pixels that the mouse may move during a click
local ARROWS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local SIDES = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local CORNERS_AND_SIDES = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 }, table.unpack(SIDES) }

local function grid()
  if input.down "shift" then return 1 end
  return Draft.GRID
end

local function snap(length)
  return math.floor(length / grid() + 0.5) * grid()
end

-- A point of a shape's outline. `across` and `down` go from -1 to 1.
local function outline_point(shape, across, down)
  if shape.radius then return shape.x + across * shape.radius, shape.y + down * shape.radius end
  return shape.x + (across + 1) * shape.width / 2, shape.y + (down + 1) * shape.height / 2
end

-- The points by which a shape is resized. Each has a place, and the sides that it pulls as `across` and `down`.
local function handles(shape)
  local list = {}
  for index, side in ipairs(shape.radius and SIDES or CORNERS_AND_SIDES) do
    local across, down = side[1], side[2]
    local x, y = outline_point(shape, across, down)
    list[index] = { x = x, y = y, across = across, down = down }
  end
  return list
end

-- The handle under the mouse. The middle of a small shape is left for moving it.
local function handle_at(shape, mouse, pixel)
  if not shape then return nil end
  local middle = { x = shape.x + (shape.width or 0) / 2, y = shape.y + (shape.height or 0) / 2 }
  local best = nil
  local reach = REACH
  if phone.is_touch then reach = FINGER_REACH end
  local least = math.min(reach * pixel, geom.gap(middle, mouse))
  for _, handle in ipairs(handles(shape)) do
    if geom.gap(handle, mouse) < least then
      best = handle
      least = geom.gap(handle, mouse)
    end
  end
  return best
end

-- The start and the length of a stretch, once one of its ends is pulled to `to`.
local function pull(start, length, side, to)
  if side == 0 then return start, length end
  local fixed = side == 1 and start or start + length
  return math.min(fixed, to), math.abs(to - fixed)
end

local function resized(shape, handle, mouse)
  if shape.radius then
    return { x = shape.x, y = shape.y, radius = snap(geom.gap({ x = shape.x, y = shape.y }, mouse)) }
  end
  local x, width = pull(shape.x, shape.width, handle.across, snap(mouse.x))
  local y, height = pull(shape.y, shape.height, handle.down, snap(mouse.y))
  return { x = x, y = y, width = width, height = height }
end

local function start_drag(draft, tool, mouse, pixel)
  local handle = handle_at(draft:shape(), mouse, pixel)
  if not handle then draft:select(draft:find(mouse, 3 * pixel)) end
  if draft.selected then return { from = mouse, shape = draft:shape(), handle = handle } end
  -- Drawing is resizing a shape that starts as a point.
  local point = tool == "circle" and { radius = 0 } or { width = 0, height = 0 }
  point.x, point.y = snap(mouse.x), snap(mouse.y)
  return { from = mouse, shape = point, handle = { across = 1, down = 1 }, new = true }
end

local function follow_drag(draft, drag, mouse, pixel)
  drag.moved = drag.moved or geom.gap(drag.from, mouse) > CLICK_TOLERANCE * pixel
  if not drag.moved then return end
  local shape
  if drag.handle then
    shape = resized(drag.shape, drag.handle, mouse)
  else
    shape = { x = snap(drag.shape.x + mouse.x - drag.from.x), y = snap(drag.shape.y + mouse.y - drag.from.y) }
  end
  if drag.new then
    draft:add(shape, drag)
    drag.new = false
  else
    draft:change(shape, drag)
  end
end

local function follow_arrows(draft)
  for key, direction in pairs(ARROWS) do
    if ui.take_key(key) then
      local shape = draft:shape()
      local dx = direction[1] * grid()
      local dy = direction[2] * grid()
      if not shape then
        draft:select_next(direction[1] + direction[2])
      elseif not (input.down "ctrl" or input.down "alt") then
        draft:change({ x = shape.x + dx, y = shape.y + dy }, "move")
      elseif shape.radius then
        draft:change({ radius = shape.radius + dx + dy }, "resize")
      else
        draft:change({ width = shape.width + dx, height = shape.height + dy }, "resize")
      end
    end
  end
end

local function draw_floor(size, pixel)
  gfx.rect(0, 0, size.width, size.height, theme.sunken)
  local spacing = 50 * math.ceil(pixel / 2)
  for x = spacing, size.width - 1, spacing do
    gfx.rect(x, 0, pixel, size.height, "#ffffff10")
  end
  for y = spacing, size.height - 1, spacing do
    gfx.rect(0, y, size.width, pixel, "#ffffff10")
  end
  gfx.rect(size.width / 2, 0, pixel, size.height, "#ffffff1c")
  gfx.rect(0, size.height / 2, size.width, pixel, "#ffffff1c")
end

local function outline(shape, color, pixel)
  if shape.radius then
    gfx.circle(shape.x, shape.y, shape.radius, color, { outline = 2.5 * pixel })
  else
    gfx.rect(shape.x, shape.y, shape.width, shape.height, color, { outline = 2.5 * pixel })
  end
end

local function draw_shapes(draft, mouse, pixel)
  local selected = draft:shape()
  local caught = mouse and handle_at(selected, mouse, pixel)
  local pointed = mouse and not caught and draft.shapes[draft:find(mouse, 3 * pixel)]
  levels.draw(draft.shapes)
  if pointed then outline(pointed, theme.text, pixel) end
  if not selected then return end
  outline(selected, theme.accent, pixel)
  for _, handle in ipairs(handles(selected)) do
    local radius = 4.5
    if caught and geom.gap(caught, handle) == 0 then radius = 7 end
    gfx.circle(handle.x, handle.y, (radius + 1.5) * pixel, theme.sunken)
    gfx.circle(handle.x, handle.y, radius * pixel, theme.text)
  end
end

--- Draws the board in a rectangle of its proportions, and returns it as a widget.
---@param editor { draft: Draft, tool: string, drag: table? }
---@param rect Rect
---@return Sensed
function canvas.draw(editor, rect)
  local draft = editor.draft
  local pixel = editor.draft.size.width / rect.width
  local area =
    ui.area { x = rect.x - 4, y = rect.y - 4, width = rect.width + 8, height = rect.height + 8, focus = true }
  gfx.rect(area.x, area.y, area.width, area.height, theme.hover, { radius = 6 })
  gfx.transform({ x = rect.x, y = rect.y, scale = 1 / pixel }, function()
    local x, y = gfx.to_local(input.mouse())
    local mouse = { x = common.clamp(x, 0, draft.size.width), y = common.clamp(y, 0, draft.size.height) }
    if area.held and input.mouse_pressed() then editor.drag = start_drag(draft, editor.tool, mouse, pixel) end
    if editor.drag then follow_drag(draft, editor.drag, mouse, pixel) end
    if not area.held then editor.drag = nil end
    if area.focused and not editor.drag then follow_arrows(draft) end
    draw_floor(draft.size, pixel)
    gfx.clip(0, 0, draft.size.width, draft.size.height, function()
      draw_shapes(draft, area.hover and not editor.drag and mouse, pixel)
    end)
  end)
  return area
end

return canvas
