-- Beside the board: whose turn it is, the turns left, and what the variants have to show.

local View = require "boules.view"
local computer = require "boules.computer"
local data = require "engine.data"
local words = require "boules.words"

local panel = {}

local theme = ui.theme

local function draw_player(match, player, height)
  local rect, playing = ui.space(height), player == match.current and not match:over()
  local color, middle = match:color(player), rect.y + height / 2
  gfx.rect(
    rect.x,
    rect.y,
    rect.width,
    height,
    playing and gfx.mix(theme.surface, color, 0.2) or theme.surface,
    { radius = 14 }
  )
  if playing then gfx.rect(rect.x, rect.y, rect.width, height, color, { radius = 14, outline = 2.5 }) end
  View.draw_balls({ { x = rect.x + 34, y = middle, radius = 17, color = color } }, 1)

  local bot = computer.seated(match, player)
  local note = bot and words.seat(bot) or playing and { fr = "À toi de jouer", en = "Your turn" }
  local x, width = rect.x + 64, rect.width - 64 - 84
  local name = { x = x, y = middle - (note and 23 or 13), width = width, height = 26, font = "bold" }
  ui.label(words.player(match, player), name)
  if note then
    local ink = playing and theme.text or theme.muted
    ui.label(note, { x = x, y = middle + 1, width = width, height = 20, size = 14, color = ink })
  end
  local turns, right = match.turns_left[player], rect.x + rect.width - 44
  gfx.text(turns, right, middle - 24, theme.text, { size = 24, font = "bold", align = "center" })
  local unit = { fr = turns > 1 and "tours" or "tour", en = turns == 1 and "turn" or "turns" }
  gfx.text(unit, right, middle + 5, theme.muted, { size = 13, align = "center" })
end

-- Returns the key whose button was pressed, if any.
local function draw_keys(match)
  local pressed = nil
  for _, one in ipairs(match.variants.active) do
    for _, key in ipairs(data.keys(one.keys)) do
      local label = tr(one.keys[key]) .. " (" .. text.upper(key) .. ")"
      if ui.button(label, { height = 38, size = 16 }) then pressed = key end
    end
  end
  return pressed
end

--- Draws the players and the variants' panels in the current column. Returns a variant's key, if one was clicked.
---@param match Match
---@param height number
---@return string?
function panel.draw(match, height)
  local pressed = nil
  local players = ui.column({ gap = 8 }, function()
    for player = 1, match.players do
      draw_player(match, player, match.players > 2 and 56 or 68)
    end
  end)
  ui.scroll({ height = height - players.height - theme.gap }, function()
    match:call("panel", ui)
    pressed = draw_keys(match)
  end)
  return pressed
end

return panel
