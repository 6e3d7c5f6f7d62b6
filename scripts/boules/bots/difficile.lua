local search = require "boules.search"
local P, K, N = tonumber(arg[4] or 4), tonumber(arg[5] or 0.3), 40
local Q = tonumber(arg[6] or 1)

local function hidden(distance, radius, other)
  local depth = math.min(1, (radius + other - distance) / (2 * math.min(radius, other)))
  return depth * math.sqrt(depth) * (1.2 - 0.2 * depth) * math.min(1, other / radius) ^ 2
end

local function survey(match)
  local board, radius, spots = match.board, match.settings.radius, {}
  for column = 0, N do
    for row = 0, N do
      local spot = {
        x = radius + (board.width - 2 * radius) * column / N,
        y = radius + (board.height - 2 * radius) * row / N,
        radius = radius,
        mine = 1,
        theirs = 1,
      }
      for _, ball in ipairs(match.balls) do
        local distance = math.sqrt((ball.x - spot.x) ^ 2 + (ball.y - spot.y) ^ 2)
        if distance < radius + ball.radius then
          local lost = hidden(distance, radius, ball.radius)
          if ball.owner == match.current then
            spot.mine, spot.theirs = math.max(0, spot.mine - lost), 0
          else
            spot.mine, spot.theirs = 0, math.max(0, spot.theirs - lost)
          end
        end
      end
      if spot.mine + spot.theirs > 0 and match:call("room", 0, spot) >= 0 then table.insert(spots, spot) end
    end
  end
  return spots
end

return function(match)
  local me, spots, radius = match.current, survey(match), match.settings.radius
  local cell = (match.board.width - 2 * radius) * (match.board.height - 2 * radius) / N ^ 2
  return search.best(match, function(after, outcome)
    local ground, ball = 0, outcome.ball
    if outcome.kind == "placed" and not after:over() then
      local x, y, reach = ball.x, ball.y, radius + ball.radius
      local own = after.turns_left[me] > 0 and Q or 0
      for _, spot in ipairs(spots) do
        local dx, dy = spot.x - x, spot.y - y
        if dx * dx + dy * dy < reach * reach then
          local left = math.max(0, spot.mine - hidden(math.sqrt(dx * dx + dy * dy), radius, ball.radius))
          ground = ground + spot.theirs ^ P - own * (spot.mine ^ P - left ^ P)
        end
      end
    end
    return search.lead(after, me) + K * cell * ground
  end, 6)
end
