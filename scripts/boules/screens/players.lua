-- Each player picks a colour, never the same as another's.

local View = require "boules.view"
local game = require "boules.game"
local page = require "engine.page"
local palette = require "boules.palette"
local scenes = require "engine.scenes"

local screen = {}

local theme = ui.theme

-- Kept from one match to the next.
---@type Seat[]
local seats = {}

local function holder(color)
  for player, seat in ipairs(seats) do
    if seat.color == color then return player end
  end
end

local function seat_players(count)
  while #seats > count do
    table.remove(seats)
  end
  for _, entry in ipairs(palette) do
    if #seats < count and not holder(entry.color) then table.insert(seats, { color = entry.color }) end
  end
end

local function draw_swatch(entry, player)
  local owner = holder(entry.color)
  local taken = owner ~= nil and owner ~= player
  local spot = ui.area { height = 84, disabled = taken }
  if spot.clicked then seats[player].color = entry.color end
  local x, y = spot.x + spot.width / 2, spot.y + 32
  if taken then
    gfx.circle(x, y, 20, gfx.fade(entry.color, 0.35), { outline = 2 })
    gfx.text(owner or "", x, y, theme.muted, { size = 16, align = "center", valign = "middle" })
  else
    View.draw_balls({ { x = x, y = y, radius = spot.hover and 24 or 22, color = entry.color } }, 1)
  end
  if owner == player then gfx.circle(x, y, 30, theme.text, { outline = 3 }) end
  gfx.text(entry.name, x, y + 33, owner == player and theme.text or theme.muted, { size = 14, align = "center" })
end

local function draw_seat(player)
  ui.card({ padding = 16 }, function()
    ui.row({ 1, 2 }, function()
      local name = tr { fr = "Joueur ", en = "Player " } .. player
      ui.label(name, { size = 24, font = "bold", height = 84, color = gfx.mix(seats[player].color, "white", 0.25) })
      ui.row(#palette, function()
        for _, entry in ipairs(palette) do
          draw_swatch(entry, player)
        end
      end, { gap = 4 })
    end)
  end)
end

function screen.draw(_, width, height)
  seat_players(game.config.players)
  local options = {
    title = { fr = "Choisissez vos couleurs", en = "Choose your colours" },
    back = function()
      scenes.go "menu"
    end,
    next = function()
      scenes.go("setup", seats)
    end,
  }
  page.draw(width, height, options, function()
    for player = 1, #seats do
      draw_seat(player)
    end
  end)
end

return screen
