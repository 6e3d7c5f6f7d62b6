-- The player's progress against the computer: totals, the last matches, and each day.

local computer = require "morpion.computer"
local page = require "engine.page"
local progress = require "morpion.progress"
local scenes = require "engine.scenes"
local words = require "morpion.words"

local screen = {}

local theme = ui.theme

local WINS = { fr = "Victoires", en = "Wins" }
local FLAWLESS = { fr = "Sans faute", en = "No mistake" }
local PACE = { fr = "Temps par coup", en = "Time for a move" }
local MATCHES = { fr = "Parties", en = "Matches" }

-- A letter as well as a colour, for those who cannot tell the colours apart.
local WON = { color = theme.good, letter = { fr = "G", en = "W" } }
local DRAWN = { color = theme.muted, letter = { fr = "N", en = "D" } }
local LOST = { color = theme.bad, letter = { fr = "P", en = "L" } }

function screen:enter()
  self.history, self.problem = progress.load()
  self.level = "all"
end

local function of_level(tallies, level)
  local kept = {}
  for _, tally in ipairs(tallies) do
    if level == "all" or tally.level == level then table.insert(kept, tally) end
  end
  return kept
end

local function draw_total(title, value)
  local size = ui.phone() and 22 or 32
  ui.card({ padding = ui.phone() and 6 or 12, gap = 0 }, function()
    ui.label(value, { size = size, font = "bold", align = "center", color = theme.accent, height = size + 10 })
    ui.label(title, { size = 16, align = "center", color = theme.muted, height = 22 })
  end)
end

local function pace(tally)
  return tally.seconds / math.max(1, tally.moves)
end

-- One bar for each match, as tall as its mean time for a move.
local function draw_bars(recent, rect)
  local most = math.min(progress.RECENT, math.floor(rect.width / 16))
  local first, slowest = math.max(1, #recent - most + 1), 0.1
  local small = ui.phone() and 14 or 13
  for index = first, #recent do
    slowest = math.max(slowest, pace(recent[index]))
  end
  local step, floor = rect.width / math.max(10, #recent - first + 1), rect.y + rect.height - 22
  gfx.text(words.pace(slowest, 1), rect.x, rect.y, theme.muted, { size = small })
  gfx.line(rect.x, rect.y + 20, rect.x + rect.width, rect.y + 20, theme.hover)
  for index = first, #recent do
    local tally = recent[index]
    local result = tally.wins > 0 and WON or tally.draws > 0 and DRAWN or LOST
    local x, tall = rect.x + (index - first + 0.5) * step, math.max(18, (rect.height - 42) * pace(tally) / slowest)
    gfx.rect(x - 0.4 * step, floor - tall, 0.8 * step, tall, result.color, { radius = 4 })
    gfx.text(result.letter, x, floor + 4, result.color, { size = small, font = "bold", align = "center" })
    if tally.flawless > 0 then gfx.text("★", x, floor - 18, theme.sunken, { size = 14, align = "center" }) end
  end
end

local function draw_recent(recent, height)
  ui.card({ gap = 8 }, function()
    ui.label(
      { fr = "Temps par coup, partie après partie", en = "Time for a move, match by match" },
      { font = "bold", height = ui.phone() and 36 or 26 }
    )
    draw_bars(recent, ui.space(height - 40 - 26 - 20 - 16))
    ui.label(
      { fr = "G gagnée · N nulle · P perdue · ★ sans faute", en = "W won · D drawn · L lost · ★ no mistake" },
      { size = 14, color = theme.muted, height = ui.phone() and 36 or 20 }
    )
  end)
end

-- One row for each day, the newest first.
local function day_rows(days)
  local rows, day = {}, {}
  for index = #days, 1, -1 do
    table.insert(day, days[index])
    if index == 1 or days[index - 1].date ~= days[index].date then
      local sum = progress.sum(day)
      local date = { fr = sum.date:gsub("(%d+)-(%d+)-(%d+)", "%3/%2/%1"), en = sum.date }
      table.insert(rows, { tr(date), sum.matches, sum.wins, sum.flawless, words.pace(sum.seconds, sum.moves) })
      day = {}
    end
  end
  return rows
end

local function draw_history(self, room)
  ---@type table<string, Text>
  local labels = { all = { fr = "Tous les niveaux", en = "All levels" } }
  for level, label in pairs(words.levels) do
    labels[level] = label
  end
  self.level = ui.choice(self.level, { "all", table.unpack(computer.levels) }, { labels = labels, focus = true })
  local days = of_level(self.history.days, self.level)
  local total = progress.sum(days)
  local totals = ui.row(4, function()
    draw_total(MATCHES, total.matches)
    draw_total(WINS, total.wins)
    draw_total(FLAWLESS, total.flawless)
    draw_total(PACE, words.pace(total.seconds, total.moves))
  end, { upright = 2 })
  if #days == 0 then
    local invitation = {
      fr = "Rien pour l'instant : joue une partie contre l'ordinateur.",
      en = "Nothing yet: play a match against the computer.",
    }
    return ui.label(invitation, { align = "center", color = theme.muted, height = ui.phone() and 80 or 200 })
  end
  local height = room - 42 - totals.height - 2 * theme.gap
  if ui.phone() then height = 230 end
  ui.row(ui.phone() and 1 or { 3, 4 }, function()
    draw_recent(of_level(self.history.recent, self.level), height)
    ui.card({ padding = 12 }, function()
      ---@type Text[]
      local headings = { { fr = "Jour", en = "Day" }, MATCHES, WINS, FLAWLESS, { fr = "Temps", en = "Time" } }
      local shares = { 7, 4.5, 5, 6, 4.5 }
      if ui.phone() == "upright" then
        -- The chart above explains these two signs.
        headings[3], headings[4] = WON.letter, "★"
        shares = { 9, 6.5, 3, 3, 5.5 }
      end
      ui.table(headings, day_rows(days), { height = height - 24, shares = shares })
    end)
  end)
end

function screen:draw(width, height)
  local options = { title = { fr = "Mes progrès", en = "My progress" }, width = 1030, back = scenes.pop }
  page.draw(width, height, options, function(room)
    if self.history then return draw_history(self, room) end
    ui.card({}, function()
      local title = { fr = "Tes progrès ne peuvent pas être lus", en = "Your progress cannot be read" }
      ui.label(title, { size = 22, font = "bold", color = theme.bad })
      ui.label(self.problem)
      ui.label({
        fr = "Tu peux jouer quand même, mais tes nouvelles parties ne seront pas comptées.",
        en = "You can still play, but your new matches will not be counted.",
      }, { color = theme.muted })
    end)
  end)
end

return screen
