-- Estimates how many more balls the board can take, and how many of them a move would rule out.
--
-- A spot is a point where a ball would touch nothing. A ball on one spot rules out all its neighbours, so a spot
-- with n of them counts for about 1 / n of a ball: a tiny gap is worth a whole one.

local search = require "boules.search"

---@class Room
---@field package spots { x: number, y: number, near: integer[] }[]
---@field package radius number
---@field package worth number[] # of a spot, by its number of neighbours
---@field package losses number[] # by spot: the neighbours that a ball takes from it, while that is counted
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

local function free_spots(match, count)
  local board, radius, spots = match.board, match.settings.radius, {}
  for column = 0, count do
    local x, balls = radius + (board.width - 2 * radius) * column / count, {}
    for _, ball in ipairs(match.balls) do
      if math.abs(ball.x - x) < ball.radius + radius then table.insert(balls, ball) end
    end
    for row = 0, count do
      local y = radius + (board.height - 2 * radius) * row / count
      local free = search.room(match, x, y, balls) >= radius - 1e-9
      local spot = free and { x = x, y = y, radius = radius, owner = match.current, near = {} }
      if spot and match:call("room", 0, spot) >= 0 then table.insert(spots, spot) end
    end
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
  local exponent, worth, losses = power(match), {}, {}
  for index = 1, #spots do
    worth[index - 1], losses[index] = index ^ -exponent, 0
  end
  return setmetatable({ spots = spots, radius = match.settings.radius, worth = worth, losses = losses }, Room)
end

--- How much of the room a new ball would take. Cutting a gap in two can make this negative.
---@param ball Circle
---@return number
function Room:spoilt_by(ball)
  local spots, worth, reach = self.spots, self.worth, self.radius + ball.radius
  local losses, spoilt = self.losses, 0
  for index = 1, #spots do
    local spot = spots[index]
    local dx, dy = spot.x - ball.x, spot.y - ball.y
    if dx * dx + dy * dy < reach * reach then
      local near = spot.near
      losses[index], spoilt = -math.huge, spoilt + worth[#near]
      for rank = 1, #near do
        local other = near[rank]
        losses[other] = losses[other] + 1
      end
    end
  end
  for index = 1, #spots do
    if losses[index] > 0 then
      local count = #spots[index].near
      spoilt = spoilt + worth[count] - worth[count - losses[index]]
    end
    losses[index] = 0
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
