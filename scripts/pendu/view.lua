-- What the board and the result both show: the picture, the tries left and the word. It watches the round, and
-- animates whatever has changed, be it through a letter or through a variant.

local Round = require "pendu.round"
local gallows = require "pendu.gallows"

local theme = ui.theme

local WIDTH, HEIGHT, GAP = 1036, 656, 32
local WORD_HEIGHT = 200

---@class RoundView
---@field round Round
---@field errors integer # those already seen
---@field pieces number # catches up with them
---@field since_error number # seconds
---@field since_end number
---@field ages table<integer, number> # for each character on show, the seconds since it appeared
local View = {}
View.__index = View

---@param round Round
---@return RoundView
function View.new(round)
  local view = { round = round, errors = round.errors, pieces = 0, since_error = 60, since_end = 0, ages = {} }
  for position, character in ipairs(text.chars(round.shown)) do
    if character ~= "_" then view.ages[position] = 1 end
  end
  return setmetatable(view, View)
end

---@param dt number
function View:update(dt)
  local round, revealed = self.round, false
  for position, character in ipairs(text.chars(round.shown)) do
    if character ~= "_" then
      revealed = revealed or not self.ages[position]
      self.ages[position] = (self.ages[position] or 0) + dt
    end
  end
  if round:over() and self.since_end == 0 then
    audio.play(round:won() and "win" or "lose")
  elseif revealed then
    audio.play "coin"
  elseif round.errors > self.errors then
    audio.play "hit"
  end
  self.since_error = round.errors > self.errors and 0 or self.since_error + dt
  self.since_end = round:over() and self.since_end + dt or 0
  self.errors = round.errors
  self.pieces = math.min(self.pieces + 4 * dt, round.errors, Round.TRIES)
end

local function draw_picture(view, rect)
  gfx.transform({ x = rect.x, y = rect.y }, function()
    if view.round:won() then
      gallows.draw_saved(view.since_end)
    else
      gallows.draw(view.pieces, 12 * math.sin(view.since_error * 7) * math.max(0, 1 - view.since_error / 2) ^ 2)
    end
    view.round:call "draw_picture"
  end)
end

local function draw_tries(round)
  local left = round:tries_left()
  ui.label({ fr = "Essais restants : " .. left, en = "Tries left: " .. left }, { font = "bold", height = 24 })
  ui.row(Round.TRIES, function()
    for try = 1, Round.TRIES do
      local bar = ui.space(14)
      local color = try > left and theme.sunken or left <= 2 and theme.bad or theme.accent
      gfx.rect(bar.x, bar.y, bar.width, bar.height, color, { radius = 7 })
    end
  end, { gap = 6 })
end

-- Cuts a long word into rows of about the same length, after a space or a hyphen if one is near.
local function rows_of(characters)
  local count = math.min(3, math.ceil(#characters / 16))
  local rows, first = {}, 1
  for row = 1, count do
    local even = first - 1 + math.ceil((#characters - first + 1) / (count - row + 1))
    local last = even
    for _, shift in ipairs(row < count and { 3, -3, 2, -2, 1, -1, 0 } or {}) do
      if characters[even + shift] == " " or characters[even + shift] == "-" then last = even + shift end
    end
    rows[row] = { first = first, count = last - first + 1 }
    first = last + 1
  end
  return rows
end

local function draw_character(view, position, character, x, y, size)
  local age = view.ages[position]
  local is_sign = character:find "^[ '-]$"
  if not is_sign then
    local color = age and theme.hover or theme.muted
    gfx.line(x - size * 0.36, y + size * 0.62, x + size * 0.36, y + size * 0.62, color, { width = size / 14 })
  end
  if not age and not view.round:over() then return end
  local color = theme.bad -- a letter that was never found
  if age then color = view.round:won() and theme.good or gfx.mix(theme.accent, theme.text, math.min(1, age)) end
  local hop = age and size * 0.35 * math.max(0, 1 - age * 5) ^ 2 or 0
  gfx.text(character, x, y - hop, color, { size = size * 0.85, font = "bold", align = "center", valign = "middle" })
end

local function draw_word(view, rect)
  gfx.rect(rect.x, rect.y, rect.width, rect.height, theme.surface, { radius = 16 })
  local characters = text.chars(view.round:over() and view.round.word or view.round.shown)
  local rows, size = rows_of(characters), 60.0
  for _, row in ipairs(rows) do
    size = math.min(size, (rect.width - 32) / row.count)
  end
  for index, row in ipairs(rows) do
    local y = rect.y + rect.height / 2 + (index - (#rows + 1) / 2) * size * 1.6 - size * 0.1
    for column = 1, row.count do
      local position = row.first + column - 1
      local x = rect.x + rect.width / 2 + (column - (row.count + 1) / 2) * size
      draw_character(view, position, characters[position], x, y, size)
    end
  end
end

--- Draws the screen. `controls` fills the column under the word, and is given the place of the Menu button.
---@param width number
---@param height number
---@param controls fun(menu: table)
function View:draw(width, height, controls)
  gfx.clear(theme.background)
  local x, y = (width - WIDTH) // 2, (height - HEIGHT) // 2
  ui.column({ x = x, y = y, width = gallows.WIDTH }, function()
    draw_picture(self, ui.space(gallows.HEIGHT))
    ui.card({ padding = 16, gap = 8 }, function()
      draw_tries(self.round)
    end)
  end)
  ui.column({ x = x + gallows.WIDTH + GAP, y = y, width = WIDTH - gallows.WIDTH - GAP }, function()
    draw_word(self, ui.space(WORD_HEIGHT))
    controls { x = x, y = y + HEIGHT - theme.height, width = 170, key = "escape" }
  end)
end

return View
