-- The drawing that widgets share: a background, a line of text, and the ring of the focus. Private.

local common = require "engine.common"
local phone = require "engine.phone"

local paint = {}

local MOST_SHRUNK = 0.75 -- on a desktop, a caption never gets smaller than this share of its size
local ANCHORS = { center = 0.5, right = 1 } -- where a text is anchored, as a share of its rectangle's width

--- Draws the ring that shows the keyboard's focus.
---@param state Sensed
function paint.ring(state)
  if not state.ring then return end
  local options = { outline = 2, radius = ui.theme.radius + 4 }
  gfx.rect(state.x - 4, state.y - 4, state.width + 8, state.height + 8, ui.theme.text, options)
end

--- The theme's font for `"sans"`, which is the default, and for `"bold"`. Any other font is itself.
---@param font? string
---@return string
function paint.font(font)
  local theme = ui.theme
  if font == nil or font == "sans" then return theme.font end
  if font ~= "bold" then return font end
  -- A game that has only changed `theme.font` gets that font for its titles too.
  if theme.bold == "bold" and theme.font ~= "sans" then return theme.font or theme.bold end
  return theme.bold
end

-- On a phone, text cannot shrink far, so it takes more lines if the rectangle has room for them.
local function write_wrapped(shown, rect, color, style, align)
  local wrapped = { size = style.size, font = style.font, width = rect.width, align = align, valign = "middle" }
  local _, height = gfx.measure(shown, wrapped)
  if height > rect.height + 2 then return false end
  gfx.text(shown, rect.x, rect.y + rect.height / 2, color, wrapped)
  return true
end

--- Writes one line, centred on the height of a rectangle, smaller if need be, and cut short as a last resort.
---@param label Text
---@param rect Rect
---@param color Color
---@param options { size: number?, align: string?, font: string? }
function paint.caption(label, rect, color, options)
  local shown = tr(label)
  local size = phone.text_size(options.size or ui.theme.size)
  local font = paint.font(options.font)
  local width = gfx.measure(shown, { size = size, font = font })
  local least = MOST_SHRUNK
  if phone.posture then least = phone.SMALLEST_TEXT / size end
  local scale = common.clamp(rect.width / math.max(width, 1), least, 1)
  local style = { size = size * scale, font = font }
  if width * least > rect.width then
    if phone.posture and write_wrapped(shown, rect, color, style, options.align) then return end
    local count = math.ceil(text.len(shown) * rect.width / (width * least))
    repeat
      count = count - 1
      shown = text.sub(shown, 1, math.max(count, 0)) .. "…"
    until count <= 0 or gfx.measure(shown, style) <= rect.width
  end
  style.align = options.align
  style.valign = "middle"
  local share = ANCHORS[options.align] or 0
  gfx.text(shown, rect.x + rect.width * share, rect.y + rect.height / 2, color, style)
end

--- A rectangle less a margin on its left and right.
---@param rect Rect
---@param left number
---@param right? number
---@return Rect
function paint.inset(rect, left, right)
  return { x = rect.x + left, y = rect.y, width = rect.width - left - (right or left), height = rect.height }
end

--- Draws a widget's rounded background, or only its outline.
---@param rect Rect
---@param color Color
---@param outline? number
function paint.plate(rect, color, outline)
  gfx.rect(rect.x, rect.y, rect.width, rect.height, color, { radius = ui.theme.radius, outline = outline })
end

return paint
