-- One game or course of the launcher: its title, its picture, and a foot for buttons. Private.

local core = require "engine.ui.core"

local tile = {}

local theme = ui.theme

local HEAD = 38
local FOOT = 42
local BORDER = 8
local PICTURE_SHAPE = 280 / 504
local FAR = 1500 -- from the top of the list: beyond what an arrow key can reach

---@class Tile
---@field clicked boolean
---@field visible boolean
---@field head Rect
---@field picture Rect
---@field foot Rect

local function picture_size(tile_width)
  local width = tile_width - 2 * BORDER
  return width, math.floor(width * PICTURE_SHAPE)
end

--- If the next tile is far out of sight, only takes its place and its widgets' ranks, and returns true.
---@param buttons integer # how many its foot has
---@return boolean
function tile.skip_if_far(buttons)
  local _, y, width = core.room {}
  local list = core.clip --[[@as Rect]]
  if math.abs(y - list.y) < FAR then return false end
  local _, picture_height = picture_size(width)
  core.place(HEAD + picture_height + FOOT, {})
  -- One id for the tile, and one for each button.
  for _ = 1, 1 + buttons do
    core.next_id()
  end
  return true
end

--- Takes the next place in the layout, and draws the background. The foot is no part of what can be clicked.
--- The first tile in sight takes the focus when nothing has it.
---@return Tile
function tile.place()
  local inner, picture_height = picture_size(ui.width())
  local rect = ui.space(HEAD + picture_height + FOOT)
  local visible = geom.overlaps(rect, core.clip)
  local top = { x = rect.x, y = rect.y, width = rect.width, height = HEAD + picture_height }
  local area = core.sense(top, { focus = visible })
  local whole = { id = area.id, x = rect.x, y = rect.y, width = rect.width, height = rect.height, ring = area.ring }
  if area.ring then core.in_view = whole end
  core.plate(whole, area.hover and theme.hover or theme.raised)
  core.ring(whole)
  local x = rect.x + BORDER
  return {
    clicked = area.clicked,
    visible = visible,
    head = { x = x + 4, y = rect.y + 1, width = inner - 8, height = HEAD },
    picture = { x = x, y = rect.y + HEAD, width = inner, height = picture_height },
    foot = { x = x, y = rect.y + HEAD + picture_height + 6, width = inner, height = FOOT - 12 },
  }
end

---@param placed Tile
---@param title Text
function tile.title(placed, title)
  core.caption(title, placed.head, theme.text, { font = "bold" })
end

--- The first lines of a text, as in a terminal.
---@param rect Rect
---@param lines string
function tile.code(rect, lines)
  gfx.rect(rect.x, rect.y, rect.width, rect.height, theme.sunken)
  local size = 12
  local line_height = size + 4
  local shown = text.split(lines:gsub("\t", "  "):gsub("\r", ""), "\n")
  gfx.clip(rect.x + 10, rect.y, rect.width - 20, rect.height, function()
    for index = 1, math.min(#shown, (rect.height - 12) // line_height) do
      local y = rect.y + 8 + (index - 1) * line_height
      gfx.text(shown[index], rect.x + 10, y, theme.good, { size = size, font = "mono" })
    end
  end)
end

local function draw_sign(rect, sign, color, line)
  local x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
  gfx.text(sign, x, y - 14, color, { size = 44, font = "bold", align = "center", valign = "middle" })
  gfx.text(line, x, y + 34, theme.muted, { size = 14, align = "center", valign = "middle" })
end

--- A game's picture, or what stands for it. Without a `preview` yet, an empty frame.
---@param rect Rect
---@param preview? table
function tile.picture(rect, preview)
  gfx.rect(rect.x, rect.y, rect.width, rect.height, theme.sunken)
  if not preview then return end
  if preview.picture then
    gfx.image(preview.picture, rect.x, rect.y, { width = rect.width, height = rect.height })
  elseif preview.has_failed then
    draw_sign(rect, "!", theme.bad, { fr = "Une erreur : ouvre-le pour la voir", en = "An error: open it to see" })
  elseif preview.printed:find "%S" then
    tile.code(rect, preview.printed)
  else
    draw_sign(rect, "▶", theme.hover, { fr = "Pas d'image au départ", en = "No picture at first" })
  end
end

--- A label over the corner of a picture.
---@param rect Rect
---@param label Text
function tile.badge(rect, label)
  local style = { size = 14, font = "bold", valign = "middle" }
  gfx.rect(rect.x + 6, rect.y + 6, gfx.measure(label, style) + 20, 26, theme.good, { radius = 13 })
  gfx.text(label, rect.x + 16, rect.y + 19, theme.on_accent, style)
end

--- A small button of the foot. One that is not `shown` keeps its rank, so that the focus stays put when it appears.
---@param label Text
---@param rect Rect
---@param shown any
---@return boolean
function tile.button(label, rect, shown)
  local state = core.sense(rect, { disabled = not shown })
  if not shown then return false end
  core.plate(state, state.hover and theme.background or theme.surface)
  core.caption(label, core.inset(state, 6), state.hover and theme.accent or theme.text, { size = 14, align = "center" })
  core.ring(state)
  return state.clicked
end

return tile
