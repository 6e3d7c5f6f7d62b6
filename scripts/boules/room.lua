-- Estimates how many more balls the board can take, and how many of them a move would rule out.
--
-- A spot is a point where a ball would touch nothing. A ball on one spot rules out all its neighbours, so a spot
-- with n of them counts for about 1 / n of a ball: a tiny gap is worth a whole one.

local search = require "boules.search"

---@class Room
---@field package spots { x: number, y: number, near: integer[], runs: integer[]? }[] # by x, then by y
---@field package radius number
---@field package worth number[] # of a spot, by its number of neighbours
---@field package changes integer[] # all 0, except while `spoilt_by` counts
local Room = {}
Room.__index = Room

local COARSE, FINEST = 36, 170 -- spots along a side: the less room is left, the closer they are
local MOST_SPOTS, MOST_COVERED = 1700, 105
local NEAR = 1.7 -- radii within which two spots are neighbours: this did better than 2 in trials

-- Below 1, since a wide gap is also easier to find. Before the others' last move, only that counts.
local function power(match)
  local moves = -match.turns_left[match.current]
  for _, turns in ipairs(match.turns_left) do
    moves = moves + turns
  end
  return 0.82 * (1 - math.exp(1 - math.max(1, moves)))
end

local function add_column(match, x, count, spots)
  local radius, balls = match.settings.radius, {}
  for _, ball in ipairs(match.balls) do
    if math.abs(ball.x - x) < ball.radius + radius then table.insert(balls, ball) end
  end
  for row = 0, count do
    local y = radius + (match.board.height - 2 * radius) * row / count
    local free = search.room(match, x, y, balls) >= radius - 1e-9
    local spot = free and { x = x, y = y, radius = radius, owner = match.current, near = {} }
    if spot and match:call("room", 0, spot) >= 0 then table.insert(spots, spot) end
  end
end

local function free_spots(match, count)
  local radius, spots = match.settings.radius, {}
  for column = 0, count do
    -- The hooks are silenced once for the whole column, which is quicker than at each call.
    match.variants:run(add_column, match, radius + (match.board.width - 2 * radius) * column / count, count, spots)
    if column % 32 == 31 then match:pause() end
  end
  return spots
end

-- Gives each spot the list of its neighbours. Returns how many a ball covers, for a ball that covers many.
local function link(match, spots)
  local reach, sum, squares = NEAR * match.settings.radius, 1, 0
  for index, spot in ipairs(spots) do
    -- They are in order of x.
    for later = index + 1, #spots do
      local other = spots[later]
      local dx, dy = other.x - spot.x, other.y - spot.y
      if dx >= reach then break end
      if dx * dx + dy * dy < reach * reach then
        spot.near[#spot.near + 1], other.near[#other.near + 1] = later, index
      end
    end
    sum, squares = sum + #spot.near + 1, squares + (#spot.near + 1) ^ 2
    if index % 500 == 0 then match:pause() end
  end
  return squares / sum
end

---@param match Match
---@return Room
function Room.survey(match)
  -- A first look tells how close together the spots can be, within the time that there is.
  local coarse = free_spots(match, COARSE)
  local density = math.min(MOST_SPOTS / #coarse, MOST_COVERED / link(match, coarse))
  local spots = free_spots(match, math.ceil(math.min(FINEST, COARSE * math.sqrt(density))))
  link(match, spots)
  local exponent, worth, changes = power(match), {}, { 0 }
  for index = 1, #spots do
    worth[index - 1], changes[index + 1] = index ^ -exponent, 0
  end
  return setmetatable({ spots = spots, radius = match.settings.radius, worth = worth, changes = changes }, Room)
end

-- A spot's neighbours in one column have numbers that follow each other: a run. Returns the first number of each run
-- and the one after its last, in one list.
local function runs_of(spot)
  local runs, count, near = {}, 0, spot.near
  for rank = 1, #near do
    local index = near[rank]
    if runs[count] ~= index then
      runs[count + 1], count = index, count + 2
    end
    runs[count] = index + 1
  end
  spot.runs = runs
  return runs
end

-- The number of the first spot that is at `x` or to its right.
local function first_from(spots, x)
  local low, high = 1, #spots + 1
  while low < high do
    local middle = (low + high) // 2
    if spots[middle].x < x then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

--- How much of the room a new ball would take. Cutting a gap in two can make this negative.
---@param ball Circle
---@return number
function Room:spoilt_by(ball)
  local spots, worth, changes = self.spots, self.worth, self.changes
  local x, y, reach = ball.x, ball.y, self.radius + ball.radius
  local spoilt, covered, first, last = 0, {}, #spots + 1, 0
  -- The ball takes the spots that it covers, and each of their neighbours loses one. For a whole run, it is enough
  -- to note where that loss starts and where it stops.
  for index = first_from(spots, x - reach - 1), first_from(spots, x + reach + 1) - 1 do
    local spot = spots[index]
    local dx, dy = spot.x - x, spot.y - y
    if dx * dx + dy * dy < reach * reach then
      covered[index], spoilt = true, spoilt + worth[#spot.near]
      local runs = spot.runs or runs_of(spot)
      local count = #runs
      for rank = 1, count, 2 do
        local start, stop = runs[rank], runs[rank + 1]
        changes[start], changes[stop] = changes[start] + 1, changes[stop] - 1
      end
      if count > 0 and runs[1] < first then first = runs[1] end
      if count > 0 and runs[count] > last then last = runs[count] end
    end
  end
  local losses = 0
  for index = first, last do
    losses, changes[index] = losses + changes[index], 0
    if losses > 0 and not covered[index] then
      local count = #spots[index].near
      spoilt = spoilt + worth[count] - worth[count - losses]
    end
  end
  return spoilt
end

--- Some of the spots, at random.
---@param count integer
---@return Point[]
function Room:sample(count)
  local points = {}
  for index = 1, math.min(count, #self.spots) do
    points[index] = self.spots[count < #self.spots and math.random(#self.spots) or index]
  end
  return points
end

return Room
