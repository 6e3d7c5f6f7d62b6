-- Looks for good moves, for the bots. Every move is judged by playing it on a copy of the match, so the
-- search follows variants that it has never heard of.

local search = {}

local sqrt = math.sqrt

local GRID = 14 -- points tried along each side of the board
local MOST_BALLS = 32 -- balls around which nooks and cuts are tried
local NUDGED = 6
local CLEAR = 1e-6 -- kept between a ball and what it must not overlap
local WIN = 1e9 -- more than any lead

--- How far a player's side is ahead of the best of the others.
---@param match Match
---@param player integer
---@return number
function search.lead(match, player)
  local ours, theirs = -math.huge, nil
  for other = 1, match.players do
    local score = match:score(other)
    if match:allied(player, other) then
      ours = math.max(ours, score)
    else
      theirs = math.max(theirs or score, score)
    end
  end
  local lead = match:call("bot_lead", ours - (theirs or 0), player)
  -- A variant may name the winners whatever the scores.
  local winners = match:over() and match:winners()
  if not (winners and winners[1]) then return lead end
  for _, winner in ipairs(winners) do
    if match:allied(player, winner) then return lead + WIN end
  end
  return lead - WIN
end

--- The radius of the largest ball that fits at a point, among these balls.
---@param match Match
---@param x number
---@param y number
---@param balls Ball[]
---@return number
function search.room(match, x, y, balls)
  local room = math.min(x, y, match.board.width - x, match.board.height - y)
  if match.variants:answers "board_margin" then room = match:margin { x = x, y = y } end
  for index = 1, #balls do
    local ball = balls[index]
    local gap = sqrt((ball.x - x) ^ 2 + (ball.y - y) ^ 2) - ball.radius
    if gap < room then room = gap end
  end
  return room
end

-- A point of the board that no ball covers, so that a move there is no split: its corner, if its shape has one.
local function free_point(match)
  if match:margin { x = 0, y = 0 } >= 0 then return 0, 0 end
  for column = 0, 4 * GRID do
    for row = 0, 4 * GRID do
      local x, y = match.board.width * column / (4 * GRID), match.board.height * row / (4 * GRID)
      if search.room(match, x, y, match.balls) >= 0 then return x, y end
    end
  end
  return 0, 0
end

-- The largest `radius` that a move may ask for, or nil when asking changes nothing.
local function largest_radius(match)
  local x, y = free_point(match)
  local function ask(radius)
    return (match:preview { x = x, y = y, radius = radius })
  end
  if ask(1).radius == ask(2).radius then return nil end
  local low, high = 1, math.min(match.board.width, match.board.height) // 2
  while low < high do
    local middle = (low + high + 1) // 2
    if ask(middle).kind == "ignored" then
      high = middle - 1
    else
      low = middle
    end
  end
  return low
end

local function grid(match, points)
  local board, radius = match.board, match.settings.radius
  for column = 0, GRID - 1 do
    for row = 0, GRID - 1 do
      local x = radius + (board.width - 2 * radius) * (column + math.random()) / GRID
      local y = radius + (board.height - 2 * radius) * (row + math.random()) / GRID
      table.insert(points, { x = x, y = y })
    end
  end
end

-- The points where a ball touches two things at once. However small a gap is, if a ball fits there it has one.
local function nooks(match, balls, points)
  local radius, rings, found = match.settings.radius + CLEAR, {}, {}
  local columns, rows = { radius, match.board.width - radius }, { radius, match.board.height - radius }
  for index = 1, 4 do
    found[index] = { x = columns[index % 2 + 1], y = rows[(index + 1) // 2] }
  end
  for _, ball in ipairs(balls) do
    local ring = { x = ball.x, y = ball.y, radius = ball.radius + radius }
    for _, other in ipairs(rings) do
      table.move(geom.intersections(ring, other), 1, 2, #found + 1, found)
    end
    table.insert(rings, ring)
    for side = 1, 2 do
      local dy2, dx2 = ring.radius ^ 2 - (columns[side] - ring.x) ^ 2, ring.radius ^ 2 - (rows[side] - ring.y) ^ 2
      for sign = -1, 1, 2 do
        if dy2 > 0 then table.insert(found, { x = columns[side], y = ring.y + sign * math.sqrt(dy2) }) end
        if dx2 > 0 then table.insert(found, { x = ring.x + sign * math.sqrt(dx2), y = rows[side] }) end
      end
    end
  end
  for _, point in ipairs(found) do
    if search.room(match, point.x, point.y, balls) >= match.settings.radius then table.insert(points, point) end
  end
end

-- Halfway between the centre and the rim, a split takes half of a ball's area.
local function cuts(balls, points)
  for _, ball in ipairs(balls) do
    local angle, half = math.random() * math.pi, ball.radius / 2
    table.insert(points, { x = ball.x + half * math.cos(angle), y = ball.y + half * math.sin(angle) })
    table.insert(points, { x = ball.x - half * math.sin(angle), y = ball.y + half * math.cos(angle) })
  end
end

local function largest(balls)
  local sorted = table.move(balls, 1, #balls, 1, {})
  table.sort(sorted, function(a, b)
    return a.radius > b.radius or a.radius == b.radius and a.id < b.id
  end)
  return table.move(sorted, 1, MOST_BALLS, 1, {})
end

local function better(a, b)
  return a.value > b.value or a.value == b.value and a.luck > b.luck
end

local function rivals_of(match)
  local rivals = {}
  for _, ball in ipairs(match.balls) do
    if not match:allied(match.current, ball.owner) then table.insert(rivals, ball) end
  end
  return rivals
end

---@alias Judge fun(after: Match, outcome: Outcome): number

-- Returns a function that plays a point on a copy, and gives the move with its value.
local function trier(match, judge)
  local rivals, most = rivals_of(match), largest_radius(match)
  return function(x, y)
    local move, after = { x = x, y = y }, match:copy()
    if most then
      local point = { x = x, y = y, radius = 0, owner = match.current }
      move.radius = math.max(1, math.min(most, match:call("room", search.room(match, x, y, rivals), point) - CLEAR))
    end
    local outcome = after:play(move)
    -- Rounded, so that luck and not a rounding error chooses among equal moves.
    local value = outcome.kind == "ignored" and -math.huge or math.floor(judge(after, outcome) * 1e6 + 0.5)
    return { move = move, value = value, luck = math.random() }
  end
end

-- Tries these points, the grid and the cuts. The best comes first.
local function ranked(match, try, points)
  local trials = {}
  grid(match, points)
  cuts(largest(rivals_of(match)), points)
  for index, point in ipairs(points) do
    trials[index] = try(point.x, point.y)
  end
  table.sort(trials, better)
  return trials
end

local function nudge(trial, try, step)
  local angle = 0
  for _ = 1, 30 do
    local near = try(trial.move.x + step * math.cos(angle), trial.move.y + step * math.sin(angle))
    if near.value > trial.value then
      trial.move, trial.value = near.move, near.value
    else
      step, angle = step * 0.87, angle + 2.4
    end
  end
end

--- The best of about 200 moves: points all over the board, and a cut of each opposing ball.
---@param match Match
---@param judge Judge # gives a value to the match after a move
---@return Move
function search.quick(match, judge)
  return ranked(match, trier(match, judge), {})[1].move
end

--- The same, but every gap is tried too, and the best few moves are nudged for as long as that helps.
---@param match Match
---@param judge Judge
---@param points? Point[] # more to try
---@return Move
function search.thorough(match, judge, points)
  local try = trier(match, judge)
  points = points or {}
  nooks(match, largest(match.balls), points)
  local trials = ranked(match, try, points)
  for index = 1, NUDGED do
    nudge(trials[index], try, math.max(match.board.width, match.board.height) / GRID / 3)
  end
  table.sort(trials, better)
  return trials[1].move
end

return search
