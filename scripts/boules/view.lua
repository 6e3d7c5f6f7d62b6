-- Draws a match. The rules change a ball at once; what is drawn here glides after it.

local words = require "boules.words"

---@class View
---@field package shown table<integer, table> # by ball id: the circle as it is drawn now
---@field package turns_seen integer
---@field package flash? { outcomes: Outcome[], age: number } # marks the last moves for a moment
---@field package film? { tracks: table<integer, Point[]>, age: number } # balls that move together
---@field package roll? { id: integer, path: Point[], length: number, age: number } # a ball on its way
local View = {}
View.__index = View

local theme = ui.theme

local SPEED = 11 -- the higher, the sooner a ball catches up
local FLASH_SECONDS = 1.1
local ROLL_SECONDS = 0.9
local SOUNDS = { placed = "pop", split = "hit", lost = "error" }

local function circle_of(ball)
  return { x = ball.x, y = ball.y, radius = ball.radius, owner = ball.owner, ball = ball }
end

---@param match Match
---@return View
function View.new(match)
  local self = setmetatable({ shown = {}, turns_seen = match.turns_played }, View)
  for _, ball in ipairs(match.balls) do
    self.shown[ball.id] = circle_of(ball)
  end
  return self
end

local function glide(from, to, share)
  return math.abs(to - from) < 0.05 and to or from + (to - from) * share
end

local function start_roll(self, outcome)
  local path, length = outcome.path, 0
  for index = 2, #path do
    length = length + geom.gap(path[index - 1], path[index])
  end
  self.roll = { id = outcome.ball.id, path = path, length = length, age = 0 }
  self.shown[outcome.ball.id] = circle_of(outcome.ball)
  self.shown[outcome.ball.id].radius = outcome.radius or outcome.ball.radius
end

-- The ball slows down along its path.
local function go_on_rolling(self, dt)
  local roll, shown = self.roll, self.shown[self.roll.id]
  roll.age = math.min(ROLL_SECONDS, roll.age + dt)
  local distance = roll.length * (1 - (1 - roll.age / ROLL_SECONDS) ^ 2)
  for index = 2, #roll.path do
    local from, to = roll.path[index - 1], roll.path[index]
    local length = geom.gap(from, to)
    local share = distance < length and distance / length or 1
    shown.x, shown.y = from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share
    if share < 1 then break end
    distance = distance - length
  end
  if roll.age == ROLL_SECONDS then self.roll = nil end
end

local function start_film(self, outcome)
  self.film = { tracks = outcome.tracks, age = 0 }
  if outcome.ball and outcome.ball.id then self.shown[outcome.ball.id] = circle_of(outcome.ball) end
end

-- A track has a point for each sixtieth of a second.
local function go_on_filming(self, dt)
  local film, is_over = self.film, true
  film.age = film.age + dt
  local step = math.max(1, math.floor(film.age * 60 + 0.5))
  for id, track in pairs(film.tracks) do
    local shown, point = self.shown[id], track[math.min(step, #track)]
    if shown and point then
      shown.x, shown.y, shown.radius = point.x, point.y, point.radius or shown.radius
    end
    is_over = is_over and step >= #track
  end
  if is_over then self.film = nil end
end

local function notice_turn(self, outcome)
  table.insert(self.flash.outcomes, outcome)
  self.roll, self.film = nil, nil
  if outcome.tracks then start_film(self, outcome) end
  if outcome.path and outcome.ball and outcome.ball.id then start_roll(self, outcome) end
  audio.play(SOUNDS[outcome.kind] or "boom")
  -- The pieces of a ball come out of it.
  for _, piece in ipairs(outcome.ball and outcome.pieces or {}) do
    self.shown[piece.id] = circle_of(outcome.ball)
    self.shown[outcome.ball.id] = nil
  end
end

-- There are several when a variant has played moves together.
local function notice_turns(self, match)
  local recent = match.recent and match.recent[1] and match.recent or { match.last }
  self.flash = { outcomes = {}, age = 0 }
  for index = math.max(1, #recent - (match.turns_played - self.turns_seen) + 1), #recent do
    notice_turn(self, recent[index])
  end
end

---@param match Match
---@param dt number
function View:update(match, dt)
  if match.last and match.turns_played ~= self.turns_seen then notice_turns(self, match) end
  self.turns_seen = match.turns_played
  if self.flash then self.flash.age = self.flash.age + dt end
  if self.flash and self.flash.age > FLASH_SECONDS then self.flash = nil end
  if self.film then return go_on_filming(self, dt) end
  -- The other balls wait until it has stopped.
  if self.roll then return go_on_rolling(self, dt) end

  local share, present = 1 - math.exp(-SPEED * dt), {}
  for _, ball in ipairs(match.balls) do
    local shown = self.shown[ball.id] or { x = ball.x, y = ball.y, radius = 0 }
    self.shown[ball.id], present[ball.id], shown.ball, shown.owner = shown, true, ball, ball.owner
    shown.x, shown.y = glide(shown.x, ball.x, share), glide(shown.y, ball.y, share)
    shown.radius = glide(shown.radius, ball.radius, share)
  end
  for id, shown in pairs(self.shown) do
    if not present[id] then shown.radius = glide(shown.radius, 0, share) end
    if not present[id] and shown.radius == 0 then self.shown[id] = nil end
  end
end

--- Whether a ball is still on its way along an outcome's `path` or `tracks`.
---@return boolean
function View:rolling()
  return self.roll ~= nil or self.film ~= nil
end

--- Draws circles so that those of one colour melt into one shape. Each has `x`, `y`, `radius` and `color`.
---@param circles table[]
---@param pixel number # the length that shows as one pixel
function View.draw_balls(circles, pixel)
  for _, one in ipairs(circles) do
    gfx.circle(one.x, one.y, one.radius, gfx.mix(one.color, "white", 0.45))
  end
  for _, one in ipairs(circles) do
    gfx.circle(one.x, one.y, one.radius - 2.5 * pixel, one.color)
  end
  -- A faint rim tells each ball from its neighbours, since a split takes only one.
  for _, one in ipairs(circles) do
    gfx.circle(one.x, one.y, one.radius - 1.5 * pixel, "#ffffff30", { outline = pixel })
    gfx.circle(one.x - 0.36 * one.radius, one.y - 0.4 * one.radius, 0.17 * one.radius, "#ffffff38")
  end
end

--- A short text on a dark label, above a point and kept on the board.
---@param match Match
---@param label string
---@param x number
---@param y number
---@param color Color
---@param pixel number
function View.tag(match, label, x, y, color, pixel)
  local style = { size = 16 * pixel, font = "bold", align = "center", valign = "middle" }
  -- A phone's board may be narrower than the text, which then wraps.
  local room = match.board.width - 32 * pixel
  local wraps = ui.phone() and gfx.measure(label, style) > room
  if wraps then style.width = room end
  local width, height = gfx.measure(label, style)
  width, height = width + 24 * pixel, wraps and height + 12 * pixel or 32 * pixel
  x = math.max(width / 2 + 4 * pixel, math.min(match.board.width - width / 2 - 4 * pixel, x))
  y = math.max(height / 2 + 4 * pixel, math.min(match.board.height - height / 2 - 4 * pixel, y))
  gfx.rect(x - width / 2, y - height / 2, width, height, "#0b0e1ae0", { radius = 16 * pixel })
  gfx.text(label, wraps and x - room / 2 or x, y, color, style)
end

local function draw_flash(match, outcome, age, pixel)
  local left = 1 - age / FLASH_SECONDS
  local at = outcome.move or { x = match.board.width / 2, y = match.board.height / 2 }
  local hidden = outcome.ball and outcome.ball.id and not match:call("visible", true, outcome.ball)
  if outcome.move and not hidden then
    local color = outcome.kind == "lost" and theme.bad or match:color(outcome.player)
    local radius = (outcome.radius or 0) + 60 * pixel * (1 - left ^ 3)
    gfx.circle(at.x, at.y, radius, gfx.fade(color, left ^ 4), { outline = 3 * pixel })
  end
  if outcome.kind == "lost" then
    local label = tr { fr = "Tour perdu : ", en = "Turn lost: " } .. words.reason(match, outcome)
    View.tag(match, label, at.x, at.y + (24 + 16 * left) * pixel, theme.bad, pixel)
  end
end

local function draw_floor(board, pixel)
  gfx.rect(
    -4 * pixel,
    -4 * pixel,
    board.width + 8 * pixel,
    board.height + 8 * pixel,
    theme.hover,
    { radius = 6 * pixel }
  )
  gfx.rect(0, 0, board.width, board.height, theme.sunken)
  local spacing = 50 * math.max(1, pixel // 1.5 * 2)
  for x = spacing, board.width - 1, spacing do
    gfx.rect(x, 0, pixel, board.height, "#ffffff09")
  end
  for y = spacing, board.height - 1, spacing do
    gfx.rect(0, y, board.width, pixel, "#ffffff09")
  end
end

--- The largest rectangle of the board's shape in the middle of `room`.
---@param match Match
---@param room Rect
---@return Rect
function View.fit(match, room)
  local scale = math.min(room.width / match.board.width, room.height / match.board.height)
  local width, height = match.board.width * scale, match.board.height * scale
  return {
    x = room.x + (room.width - width) // 2,
    y = room.y + (room.height - height) // 2,
    width = width,
    height = height,
  }
end

--- Draws the board in a rectangle. `over_balls` draws in board coordinates too, and is told the size of a pixel.
---@param match Match
---@param rect Rect
---@param over_balls? fun(pixel: number)
function View:draw(match, rect, over_balls)
  local board, pixel = match.board, match.board.width / rect.width
  local circles = {}
  for _, shown in pairs(self.shown) do
    shown.color = match:color(shown.owner)
    if match:call("visible", true, shown.ball) then table.insert(circles, shown) end
  end
  table.sort(circles, function(a, b)
    return a.ball.id < b.ball.id
  end)
  gfx.transform({ x = rect.x, y = rect.y, scale = 1 / pixel }, function()
    if not match:call("board_floor", pixel) then draw_floor(board, pixel) end
    gfx.clip(0, 0, board.width, board.height, function()
      match:call "draw_background"
      View.draw_balls(circles, pixel)
      for _, circle in ipairs(circles) do
        match:call("decorate_ball", circle.ball, circle, pixel)
      end
      match:call "draw_board"
      if over_balls then over_balls(pixel) end
      for _, outcome in ipairs(self.flash and self.flash.outcomes or {}) do
        draw_flash(match, outcome, self.flash.age, pixel)
      end
    end)
  end)
end

return View
