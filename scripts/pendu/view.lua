-- What the board and the result both show: the picture, the tries left and the word. It watches the round, and
-- animates whatever has changed, be it through a letter or through a variant.

local Round = require "pendu.round"
local gallows = require "pendu.gallows"

local theme = ui.theme

local WIDTH, HEIGHT, GAP = 1036, 656, 32
local WORD_HEIGHT = 200
local PHONE_MARGIN, PHONE_GAP = 12, 8
local PHONE_LETTER = 16.5 -- the least width that a letter is given, to be written at 14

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

local function draw_picture(view, rect, scale)
  gfx.transform({ x = rect.x, y = rect.y, scale = scale }, function()
    if view.round:won() then
      gallows.draw_saved(view.since_end)
    else
      gallows.draw(view.pieces, 12 * math.sin(view.since_error * 7) * math.max(0, 1 - view.since_error / 2) ^ 2)
    end
    view.round:call "draw_picture"
  end)
end

local function draw_tries(round)
  local left, size = round:tries_left(), ui.phone() and 15 or nil
  ui.label({ fr = "Essais restants : " .. left, en = "Tries left: " .. left }, { font = "bold", height = 24, size = size })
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
  local count = math.min(ui.phone() and 4 or 3, math.ceil(#characters / 16))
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
  if ui.phone() then size = math.max(PHONE_LETTER, math.min(size, (rect.height - 6) / (1.6 * #rows))) end
  for index, row in ipairs(rows) do
    local y = rect.y + rect.height / 2 + (index - (#rows + 1) / 2) * size * 1.6 - size * 0.1
    for column = 1, row.count do
      local position = row.first + column - 1
      local x = rect.x + rect.width / 2 + (column - (row.count + 1) / 2) * size
      draw_character(view, position, characters[position], x, y, size)
    end
  end
end

local function phone_word_height(view)
  return math.max(60, 6 + 1.6 * PHONE_LETTER * #rows_of(text.chars(view.round.word)))
end

-- Draws the picture as large as it can be, from the top of a rectangle.
local function draw_small_picture(view, rect)
  local scale = math.min(rect.width / gallows.WIDTH, rect.height / gallows.HEIGHT)
  if scale <= 0 then return end
  draw_picture(view, { x = rect.x + (rect.width - scale * gallows.WIDTH) / 2, y = rect.y }, scale)
end

-- Draws the tries under the Menu button. Returns the place of that button, and the room that is left below.
local function draw_small_tries(view, rect)
  local menu = { x = rect.x, y = rect.y, width = rect.width, height = 40, key = "escape" }
  local tries = ui.column({ x = rect.x, y = rect.y + 44, width = rect.width, gap = 2 }, function()
    draw_tries(view.round)
  end)
  local top = tries.y + tries.height + PHONE_GAP
  return menu, { x = rect.x, y = top, width = rect.width, height = rect.y + rect.height - top }
end

-- Upright, the picture and the tries are above the word. Sideways, they are on its left.
local function draw_on_phone(view, width, height, controls, controls_height)
  local margin, word_height = PHONE_MARGIN, phone_word_height(view)
  local main = { x = margin, y = margin, width = width - 2 * margin, height = height - 2 * margin }
  local menu, aside
  if ui.phone() == "upright" then
    local tallest = (main.width - 160) * gallows.HEIGHT / gallows.WIDTH
    local top = math.max(92, math.min(tallest, main.height - word_height - controls_height - 2 * PHONE_GAP - 1))
    local picture = { x = margin, y = margin, width = top * gallows.WIDTH / gallows.HEIGHT, height = top }
    draw_small_picture(view, picture)
    local x = picture.x + picture.width + margin
    menu, aside = draw_small_tries(view, { x = x, y = margin, width = width - margin - x, height = top })
    main.y, main.height = main.y + top + PHONE_GAP, main.height - top - PHONE_GAP
  else
    local side = math.min(220, main.width - 9 * 44 - margin)
    menu, aside = draw_small_tries(view, { x = margin, y = margin, width = side, height = main.height })
    local has_more = view.round.variants:answers "panel" or view.round.variants:answers "notes"
    local picture = { x = margin, y = aside.y, width = side, height = aside.height * (has_more and 0.5 or 1) }
    draw_small_picture(view, picture)
    aside.y, aside.height = aside.y + picture.height, aside.height - picture.height
    main.x, main.width = main.x + side + margin, main.width - side - margin
  end
  word_height = math.max(word_height, math.min(170, main.height - controls_height - PHONE_GAP - 1))
  main.gap, aside.gap = PHONE_GAP, 4
  ui.column(main, function()
    draw_word(view, ui.space(word_height))
    controls(menu, aside)
  end)
end

--- Draws the screen. `controls` fills the column under the word, and is given the place of the Menu button. On a phone,
--- it is also given a place for what the variants show.
---@param width number
---@param height number
---@param controls fun(menu: table, aside: table?)
---@param controls_height number # what it needs on an upright phone
function View:draw(width, height, controls, controls_height)
  gfx.clear(theme.background)
  if ui.phone() then return draw_on_phone(self, width, height, controls, controls_height) end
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
