-- Beside the board: whose turn it is, the turns left, and what the variants have to show.

local View = require "boules.view"
local computer = require "boules.computer"
local data = require "engine.data"
local words = require "boules.words"

local panel = {}

local theme = ui.theme

local TILE = 52

local function unit(turns)
  return { fr = turns > 1 and "tours" or "tour", en = turns == 1 and "turn" or "turns" }
end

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
  gfx.text(unit(turns), right, middle + 5, theme.muted, { size = 13, align = "center" })
end

-- On a phone, all the players share one row. Beyond two, there is only room for their number and their turns.
local function draw_tile(match, player)
  local rect, playing = ui.space(TILE), player == match.current and not match:over()
  local color, turns = match:color(player), match.turns_left[player]
  gfx.rect(rect.x, rect.y, rect.width, TILE, gfx.mix(theme.surface, color, playing and 0.25 or 0), { radius = 12 })
  if playing then gfx.rect(rect.x, rect.y, rect.width, TILE, color, { radius = 12, outline = 2.5 }) end
  local ball = { x = rect.x + (match.players > 2 and 18 or 24), y = rect.y + TILE / 2, radius = 13, color = color }
  View.draw_balls({ ball }, 1)
  if match.players > 2 then
    local style = { size = 14, font = "bold", align = "center", valign = "middle" }
    gfx.text(player, ball.x, ball.y, theme.sunken, style)
    style.size = turns < 100 and 18 or 14
    return gfx.text(turns, (ball.x + 11 + rect.x + rect.width) / 2, ball.y, theme.text, style)
  end
  local name = computer.seated(match, player) and { fr = "Ordi", en = "Computer" } or words.player(match, player)
  local x, width = rect.x + 43, rect.width - 46
  ui.label(name, { x = x, y = rect.y + 5, width = width, height = 22, size = 16, font = "bold" })
  local ink = playing and theme.text or theme.muted
  ui.label(turns .. " " .. tr(unit(turns)), { x = x, y = rect.y + 26, width = width, height = 20, size = 14, color = ink })
end

local function draw_players(match)
  local function draw_each()
    for player = 1, match.players do
      if ui.phone() then
        draw_tile(match, player)
      else
        draw_player(match, player, match.players > 2 and 56 or 68)
      end
    end
  end
  if ui.phone() then return ui.row(match.players, draw_each, { gap = 6 }) end
  return ui.column({ gap = 8 }, draw_each)
end

--- What it needs below the board of an upright phone, with a row of buttons.
---@param match Match
---@return number
function panel.least_height(match)
  local has_more = match.variants:answers "panel"
  for _, one in ipairs(match.variants.active) do
    has_more = has_more or next(one.keys) ~= nil
  end
  return TILE + theme.height + 2 * theme.gap + (has_more and 90 or 0)
end

-- Returns the key whose button was pressed, if any.
local function draw_keys(match)
  local pressed = nil
  for _, one in ipairs(match.variants.active) do
    for _, key in ipairs(data.keys(one.keys)) do
      local label = tr(one.keys[key]) .. (ui.phone() and "" or " (" .. text.upper(key) .. ")")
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
  local players = draw_players(match)
  ui.scroll({ height = height - players.height - theme.gap }, function()
    match:call("panel", ui)
    pressed = draw_keys(match)
  end)
  return pressed
end

return panel
