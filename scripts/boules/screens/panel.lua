-- Beside the board: whose turn it is, the turns left, and what the variants have to show.

local View = require "boules.view"
local computer = require "boules.computer"
local data = require "engine.data"
local words = require "boules.words"

local panel = {}

local theme = ui.theme

local TILE = 52 -- the height of a player's tile, on a phone
local CORNER = 14 -- the radius of a plate's corners

-- In French, 0 is singular too.
local function turns_word(turns)
  local word = { fr = "tours", en = "turns" }
  if turns <= 1 then word.fr = "tour" end
  if turns == 1 then word.en = "turn" end
  return word
end

local function is_playing(match, player)
  return player == match.current and not match:over()
end

local function text_color(match, player)
  if is_playing(match, player) then return theme.text end
  return theme.muted
end

-- What is written under a player's name, if anything.
local function note_of(match, player)
  local bot = computer.seated(match, player)
  if bot then return words.seat(bot) end
  if is_playing(match, player) then return { fr = "À toi de jouer", en = "Your turn" } end
  return nil
end

local function draw_name(match, player, rect)
  local note = note_of(match, player)
  local x = rect.x + 64
  local width = rect.width - 64 - 84
  local middle = rect.y + rect.height / 2
  local y = middle - 13
  if note then y = middle - 23 end
  ui.label(words.player(match, player), { x = x, y = y, width = width, height = 26, font = "bold" })
  if note then
    ui.label(note, { x = x, y = middle + 1, width = width, height = 20, size = 14, color = text_color(match, player) })
  end
end

-- Takes the next place in the layout, and draws a player's background there. It is lit during their turn.
local function draw_plate(match, player, height)
  local rect = ui.space(height)
  local color = match:color(player)
  local x, y, width = rect.x, rect.y, rect.width
  if is_playing(match, player) then
    gfx.rect(x, y, width, height, gfx.mix(theme.surface, color, 0.2), { radius = CORNER })
    gfx.rect(x, y, width, height, color, { radius = CORNER, outline = 2.5 })
  else
    gfx.rect(x, y, width, height, theme.surface, { radius = CORNER })
  end
  return rect
end

local function draw_player(match, player, height)
  local rect = draw_plate(match, player, height)
  local middle = rect.y + height / 2
  View.draw_balls({ { x = rect.x + 34, y = middle, radius = 17, color = match:color(player) } }, 1)
  draw_name(match, player, rect)

  local turns = match.turns_left[player]
  local x = rect.x + rect.width - 44
  gfx.text(turns, x, middle - 24, theme.text, { size = 24, font = "bold", align = "center" })
  gfx.text(turns_word(turns), x, middle + 5, theme.muted, { size = 13, align = "center" })
end

-- With more than two players, there is only room for their number and their turns.
local function fill_narrow_tile(match, player, rect)
  local ball = { x = rect.x + 18, y = rect.y + TILE / 2, radius = 13, color = match:color(player) }
  View.draw_balls({ ball }, 1)
  local style = { size = 14, font = "bold", align = "center", valign = "middle" }
  gfx.text(player, ball.x, ball.y, theme.sunken, style)
  local turns = match.turns_left[player]
  if turns < 100 then style.size = 18 end
  gfx.text(turns, (ball.x + 11 + rect.x + rect.width) / 2, ball.y, theme.text, style)
end

local function fill_wide_tile(match, player, rect)
  View.draw_balls({ { x = rect.x + 24, y = rect.y + TILE / 2, radius = 13, color = match:color(player) } }, 1)
  local name = words.player(match, player)
  if computer.seated(match, player) then name = tr { fr = "Ordi", en = "Computer" } end
  local x = rect.x + 43
  local width = rect.width - 46
  ui.label(name, { x = x, y = rect.y + 5, width = width, height = 22, size = 16, font = "bold" })
  local turns = match.turns_left[player]
  local style = { x = x, y = rect.y + 26, width = width, height = 20, size = 14, color = text_color(match, player) }
  ui.label(turns .. " " .. tr(turns_word(turns)), style)
end

-- On a phone, all the players share one row.
local function draw_tile(match, player)
  local rect = draw_plate(match, player, TILE)
  if match.players > 2 then
    fill_narrow_tile(match, player, rect)
  else
    fill_wide_tile(match, player, rect)
  end
end

-- Returns the rectangle that they take.
local function draw_players(match)
  if ui.phone() then
    return ui.row(match.players, function()
      for player = 1, match.players do
        draw_tile(match, player)
      end
    end, { gap = 6 })
  end
  local height = 68
  if match.players > 2 then height = 56 end
  return ui.column({ gap = 8 }, function()
    for player = 1, match.players do
      draw_player(match, player, height)
    end
  end)
end

-- Whether a variant has a panel of its own, or a key that needs a button.
local function has_more_to_show(match)
  if match.variants:answers "panel" then return true end
  for _, one in ipairs(match.variants.active) do
    if next(one.keys) ~= nil then return true end
  end
  return false
end

--- The height that the panel needs below the board of an upright phone, with a row of buttons.
---@param match Match
---@return number
function panel.least_height(match)
  local height = TILE + theme.height + 2 * theme.gap
  if has_more_to_show(match) then height = height + 90 end
  return height
end

-- Returns the key whose button was pressed, if any.
local function draw_keys(match)
  local pressed = nil
  for _, one in ipairs(match.variants.active) do
    for _, key in ipairs(data.keys(one.keys)) do
      local label = tr(one.keys[key])
      if not ui.phone() then label = label .. " (" .. text.upper(key) .. ")" end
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
