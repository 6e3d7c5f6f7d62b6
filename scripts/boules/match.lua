-- The rules of Boules. Nothing here draws: screens, bots, tests and saves all go through a Match.

local data = require "engine.data"
local game = require "boules.game"
local palette = require "boules.palette"

---@class Ball: Circle
---@field id integer
---@field owner integer
---@field [string] any # a variant's own fields

---@class Move: Point
---@field radius? number
---@field [string] any

---@class Outcome
---@field kind string # "placed", "split", "lost", "ignored", or a variant's own
---@field player integer
---@field move? Move
---@field reason? string
---@field by? string # the variant that decided
---@field ball? Ball # the one placed, refused or split
---@field radius? number # as played
---@field pieces? Ball[]
---@field path? Point[] # from a variant: the way that the ball rolls, for the ghost and the animation
---@field [string] any # a variant's own fields

---@class Seat
---@field name? string
---@field color? Color
---@field bot? string # the name of a file of boules/bots/; nil for a human

---@class Match
---@field settings any
---@field board Rect
---@field players integer
---@field seats Seat[]
---@field balls Ball[] # oldest first
---@field current integer
---@field turns_left integer[]
---@field turns_played integer
---@field last? Outcome # of the last turn used
---@field loaded? boolean # whether it comes from a save
---@field variants VariantSet
---@field package next_id integer
---@field package ending? { winner: integer? }
local Match = {}
Match.__index = Match

local TOUCHING = 1e-9 -- shapes that overlap by less are tangent
local DRAW = 1e-6 -- scores that differ by less are equal

local function start(self)
  self:call "started"
  self:call "turn_started"
end

--- A new match. `config` has the keys of boules.yaml; what it leaves out takes its default.
---@param config? table
---@param seats? Seat[]
---@return Match
function Match.new(config, seats)
  local settings = game:resolve(config)
  local self = setmetatable({
    settings = settings,
    board = { x = 0, y = 0, width = settings.board.width, height = settings.board.height },
    players = settings.players,
    seats = data.copy(seats or {}),
    balls = {},
    next_id = 1,
    current = 1,
    turns_left = {},
    turns_played = 0,
  }, Match)
  for player = 1, self.players do
    self.turns_left[player] = settings.turns
    self.seats[player] = self.seats[player] or {}
  end
  self.variants = game:start(self, settings)
  self.variants:run(start, self)
  return self
end

-- Reading ----------------------------------------------------------------------------------------

--- The area that a player's balls cover, overlaps counted once.
---@param player integer
---@return number
function Match:area(player)
  local own = {}
  for _, ball in ipairs(self.balls) do
    if ball.owner == player then table.insert(own, ball) end
  end
  return geom.union_area(own)
end

---@param player integer
---@return number
function Match:score(player)
  return (self:call("score", self:area(player), player))
end

---@param player integer
---@return Color
function Match:color(player)
  local seat = self.seats[player]
  return seat and (seat.color or palette[player].color) or "#8d96b5"
end

---@return boolean
function Match:over()
  if self.ending then return true end
  for _, turns in ipairs(self.turns_left) do
    if turns > 0 then return false end
  end
  return true
end

--- The player with the highest score, or nil for a draw.
---@return integer?
function Match:winner()
  if self.ending then return self.ending.winner end
  local winner, best, second = nil, -math.huge, -math.huge
  for player = 1, self.players do
    local score = self:score(player)
    second = math.max(second, math.min(best, score))
    if score > best then
      winner, best = player, score
    end
  end
  return best - second > DRAW and winner or nil
end

-- Changing, for variants -------------------------------------------------------------------------

--- Calls a hook of the running variants.
---@param hook string
---@param ... any
---@return any, string?
function Match:call(hook, ...)
  return self.variants:call(hook, ...)
end

--- Adds a ball and gives it its `id`. Unless it says otherwise, it is the current player's, of the usual radius.
---@param ball table
---@return Ball
function Match:add_ball(ball)
  ball.owner, ball.radius = ball.owner or self.current, ball.radius or self.settings.radius
  geom.margin(ball, self.board) -- explains a missing x or a negative radius now, on the variant's line
  ball.id, self.next_id = self.next_id, self.next_id + 1
  table.insert(self.balls, ball)
  return ball
end

---@param ball Ball
function Match:remove_ball(ball)
  for index, other in ipairs(self.balls) do
    if other.id == ball.id then return (table.remove(self.balls, index)) end
  end
end

--- Ends the match now, as a draw if there is no winner.
---@param winner? integer
function Match:finish(winner)
  self.ending = { winner = winner }
end

-- A move -----------------------------------------------------------------------------------------

local function split(self, ball, move)
  self:remove_ball(ball)
  local pieces = {}
  for index, circle in ipairs { geom.split(ball, move.x, move.y) } do
    local piece = data.copy(ball)
    piece.x, piece.y, piece.radius = circle.x, circle.y, circle.radius
    pieces[index] = self:add_ball(piece)
  end
  return { kind = "split", ball = ball, pieces = pieces }
end

local function decided(self, hook, subject)
  local outcome, by = self:call(hook, subject)
  if outcome and (type(outcome) ~= "table" or type(outcome.kind) ~= "string") then
    self.variants:blame(by, hook, {
      fr = hook .. ' doit renvoyer nil, ou une table comme { kind = "lost", reason = "…" }.',
      en = hook .. ' must return nil, or a table such as { kind = "lost", reason = "…" }.',
    })
  end
  if not outcome then return nil end
  -- The variant may return the same table every time.
  local own = { by = by }
  for key, value in pairs(outcome) do
    own[key] = value
  end
  return own
end

local function place(self, ball)
  local checked = decided(self, "check", ball)
  if checked then return checked end
  if not geom.inside(ball, self.board) then return { kind = "lost", reason = "edge" } end
  for _, other in ipairs(self.balls) do
    if other.owner ~= ball.owner and geom.overlaps(ball, other) then return { kind = "lost", reason = "opponent" } end
  end
  local reason, by = self:call("refuse", ball)
  if reason then return { kind = "lost", reason = reason == true and by or reason, by = by } end
  self:add_ball(ball)
  return { kind = "placed" }
end

-- The first rule that applies decides.
local function judge(self, move)
  if self:over() then return { kind = "ignored", reason = "over" } end
  if geom.margin({ x = move.x, y = move.y }, self.board) < 0 then return { kind = "ignored", reason = "outside" } end
  local intercepted = decided(self, "intercept", move)
  if intercepted then return intercepted end

  local point = { x = move.x, y = move.y }
  for index = #self.balls, 1, -1 do
    local ball = self.balls[index]
    if ball.owner ~= self.current and geom.gap(ball, point) < -TOUCHING then return split(self, ball, move) end
  end

  local ball =
    { x = move.x, y = move.y, radius = self:call("radius", self.settings.radius, move), owner = self.current }
  local outcome = place(self, ball)
  outcome.ball, outcome.radius = outcome.ball or ball, outcome.radius or ball.radius
  return outcome
end

local function resolve(self, move)
  local player = self.current
  local outcome = judge(self, move)
  outcome.player, outcome.move = player, move
  if outcome.kind == "placed" and outcome.ball then self:call("placed", outcome) end
  return outcome
end

-- The first player from this one on who has turns left.
local function first_with_turns(self, player)
  for offset = 0, self.players - 1 do
    local candidate = (player + offset - 1) % self.players + 1
    if self.turns_left[candidate] > 0 then return candidate end
  end
end

local function start_next_turn(self)
  if self:over() then return end
  local wanted = self:call("next_player", first_with_turns(self, self.current + 1))
  self.current = first_with_turns(self, wanted) or self.current
  self:call "turn_started"
end

local function trace(self, outcome)
  if self.variants.silent then return end
  local reason = outcome.reason and ", " .. tostring(outcome.reason) or ""
  self.variants:trace(tr { fr = "Joueur ", en = "Player " } .. outcome.player .. " → " .. outcome.kind .. reason)
end

local function end_turn(self, outcome)
  self.turns_left[self.current] = self.turns_left[self.current] - 1
  self.turns_played, self.last = self.turns_played + 1, outcome
  self:call("turn_ended", outcome)
  trace(self, outcome)
  start_next_turn(self)
  return outcome
end

--- Plays a point for the current player. Only an "ignored" outcome leaves them their turn.
---@param move Move
---@return Outcome
function Match:play(move)
  return self.variants:run(function()
    local outcome = resolve(self, move)
    if outcome.kind ~= "ignored" then return end_turn(self, outcome) end
    trace(self, outcome)
    return outcome
  end)
end

---@param reason string
---@return Outcome?
function Match:lose_turn(reason)
  if self:over() then return nil end
  return self.variants:run(end_turn, self, { kind = "lost", reason = reason, player = self.current })
end

local function tell(self, hook, value)
  if self:over() then return end
  self:call(hook, value)
  -- A variant may have taken the current player's last turn away.
  if self.turns_left[self.current] <= 0 then start_next_turn(self) end
end

---@param dt number # seconds
function Match:tick(dt)
  self.variants:run(tell, self, "tick", dt)
end

---@param key string
function Match:key(key)
  self.variants:run(tell, self, "key", key)
end

---@param dy number
function Match:wheel(dy)
  self.variants:run(tell, self, "wheel", dy)
end

--- Follows a change of files or of variants.
function Match:refresh()
  self.variants:refresh()
  self.variants:run(tell, self, "reloaded")
end

-- Imagining and saving ---------------------------------------------------------------------------

--- A silent copy, with its own random generator: whatever is done to it, this match is unchanged.
---@return Match
function Match:copy()
  return self.variants:imagine()
end

--- On the copy that a bot is given, lets the window be drawn before going on. Elsewhere it does nothing.
function Match.pause(_self) end

--- A copy without the balls that the current player cannot see.
---@return Match
function Match:as_seen()
  local copy = self:copy()
  for _, ball in ipairs(self.balls) do
    if not self:call("visible", true, ball) then copy:remove_ball(ball) end
  end
  return copy
end

--- What `play` would give, up to the end of the turn, and the copy on which it was tried.
---@param move Move
---@return Outcome, Match
function Match:preview(move)
  local copy = self:copy()
  return copy.variants:run(resolve, copy, data.copy(move)), copy
end

--- The whole match as plain data.
---@return table
function Match:save()
  local copy = self:copy()
  local saved = setmetatable(copy --[[@as table]], nil)
  saved.settings, saved.variants, saved.last = game:flatten(self.settings), self.variants:save(), nil
  return saved
end

---@param saved table # what `save` returned
---@return Match
function Match.load(saved)
  local self = setmetatable(data.copy(saved), Match)
  self.settings, self.loaded = game:resolve(saved.settings, true), true
  self.variants = game:start(self, self.settings, self.variants --[[@as table]])
  return self
end

return Match
