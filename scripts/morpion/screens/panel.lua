-- Beside the board: the scores of the series, whose turn it is or how the match ended, and the variants.

local View = require "morpion.view"
local data = require "engine.data"
local words = require "morpion.words"

local panel = {}

local theme = ui.theme

local function match_title(series, number)
  return tr({ fr = "Partie %d sur %d", en = "Match %d of %d" }):format(number, series.length)
end

-- The number of the match, and one token for each: its winner's mark, = for a draw, or a dot.
local function draw_series(series, number)
  ui.label(match_title(series, number), { size = 24, font = "bold", height = 32 })
  local rect = ui.space(28)
  for index = 1, series.length do
    local x, y, match = rect.x + 36 * index - 21, rect.y + 14, series.finished[index]
    gfx.circle(x, y, 15, theme.surface)
    if index == number then gfx.circle(x, y, 15, theme.muted, { outline = 1.5 }) end
    if match and match:winner() then
      View.mark(match:winner(), x, y, 8)
    elseif match then
      gfx.text("=", x, y, theme.text, { size = 18, font = "bold", align = "center", valign = "middle" })
    end
  end
end

-- A player's plate, which is lit during their turn and once they have won. Returns its place.
local function draw_plate(match, player, height, radius)
  local rect, color = ui.space(height), View.colors[player]
  local lit = player == match:winner() or player == match.current and not match:over()
  gfx.rect(rect.x, rect.y, rect.width, rect.height, gfx.mix(theme.surface, color, lit and 0.2 or 0), { radius = radius })
  if lit then gfx.rect(rect.x, rect.y, rect.width, rect.height, color, { radius = radius, outline = 2.5 }) end
  return rect
end

local function draw_player(series, match, player)
  local rect = draw_plate(match, player, 72, 14)
  local middle = rect.y + rect.height / 2
  View.mark(player, rect.x + 36, middle, 17)

  local level = player == "O" and words.levels[series.level]
  local name = { size = 20, font = "bold", valign = "middle" }
  gfx.text(words.player(series, player), rect.x + 70, middle - (level and 10 or 0), theme.text, name)
  if level then gfx.text(level, rect.x + 70, middle + 4, theme.muted, { size = 14 }) end
  local score = { size = 34, font = "bold", align = "right", valign = "middle" }
  gfx.text(series:score(player), rect.x + rect.width - 22, middle, theme.text, score)
end

-- The same, for a phone.
local function draw_tile(series, match, player)
  local rect = draw_plate(match, player, 48, 12)
  local middle = rect.y + rect.height / 2
  View.mark(player, rect.x + 22, middle, 11)
  local name = { x = rect.x + 42, y = rect.y + 4, width = rect.width - 44, height = 20, size = 14, color = theme.muted }
  ui.label(words.player(series, player), name)
  gfx.text(series:score(player), name.x, middle + 10, theme.text, { size = 18, font = "bold", valign = "middle" })
end

local function headline(board)
  local match = board.match
  if match:over() then return words.ending(match:winner()) end
  if not board.opponent then return words.turn(match.current) end
  if board:waits_for_player() then return { fr = "À toi de jouer", en = "Your turn" } end
  return { fr = "L'ordinateur réfléchit", en = "The computer is thinking" }
end

local function verdict(opponent)
  local first, pace = opponent.mistakes[1], words.pace(opponent.seconds, opponent.moves)
  if not first then
    return { fr = "Sans faute ! " .. pace .. " par coup.", en = "No mistake! " .. pace .. " a move." }
  end
  return {
    fr = "Ton coup n° " .. first .. " était une erreur.",
    en = "Your move " .. first .. " was a mistake.",
  }
end

local function draw_status(board)
  local match = board.match
  local color = View.colors[match:winner()] or theme.text
  local style = { size = match:over() and 30 or 22, font = "bold", color = color, height = 44 }
  if ui.phone() then
    style.size, style.height = 20, 28
  end
  ui.label(headline(board), style)
  if board.concluded and board.opponent then
    ui.label(verdict(board.opponent), { size = 16, color = board.opponent.mistakes[1] and theme.muted or theme.good })
  elseif board.notice or not (match:over() or ui.phone()) then
    ui.label(board.notice or " ", { size = 16, color = theme.bad })
  end
end

local function draw_variants(board)
  board.match:call("panel", ui)
  for _, one in ipairs(board.match.variants.active) do
    for _, key in ipairs(data.keys(one.keys)) do
      local label = tr(one.keys[key]) .. (ui.phone() and "" or " (" .. text.upper(key) .. ")")
      if ui.button(label, { height = 38, size = 16, disabled = not board:waits_for_player() }) then
        board:tell("key", key)
      end
    end
  end
end

--- Draws the panel in the current column.
---@param board table # the board screen
---@param height number
function panel.draw(board, height)
  local top = ui.column({}, function()
    draw_series(board.series, board.number)
    draw_player(board.series, board.match, "X")
    draw_player(board.series, board.match, "O")
    ui.column({ gap = 2 }, function()
      draw_status(board)
    end)
  end)
  ui.scroll({ height = height - top.height - theme.gap }, function()
    draw_variants(board)
  end)
end

--- The same for a phone, in a column that scrolls.
---@param board table # the board screen
function panel.draw_small(board)
  ui.label(match_title(board.series, board.number), { size = 14, color = theme.muted, height = 18 })
  ui.row(2, function()
    draw_tile(board.series, board.match, "X")
    draw_tile(board.series, board.match, "O")
  end, { gap = 6 })
  draw_status(board)
  draw_variants(board)
end

return panel
