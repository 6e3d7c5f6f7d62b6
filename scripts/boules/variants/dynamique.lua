-- Dynamique: after every turn all balls grow together, each until it touches something.

local dynamique = variant {
  title = { fr = "Dynamique", en = "Growth" },
  about = { fr = "Les boules grandissent après chaque tour.", en = "The balls grow after every turn." },
  settings = {
    increment = {
      default = 5,
      min = 0,
      max = 200,
      decimals = true,
      title = { fr = "Croissance par tour", en = "Growth after each turn" },
    },
  },
}

local TOUCHING = 1e-9

-- For each ball: how far the edge and the other variants let it grow, and the opponents within reach.
local function survey(match, most)
  local growers = {}
  for index, ball in ipairs(match.balls) do
    local grower =
      { ball = ball, room = match:call("room", geom.margin(ball, match.board), ball), rivals = {}, grown = 0 }
    for _, other in ipairs(growers) do
      local gap = other.ball.owner ~= ball.owner and geom.gap(ball, other.ball)
      if gap and gap <= 2 * most then
        table.insert(grower.rivals, { grower = other, gap = gap })
        table.insert(other.rivals, { grower = grower, gap = gap })
      end
    end
    growers[index] = grower
  end
  return growers
end

-- How much further a ball can grow. Two that both grow share the gap between them.
local function room_left(grower)
  local room = grower.room - grower.grown
  for _, rival in ipairs(grower.rivals) do
    local gap = rival.gap - grower.grown - rival.grower.grown
    room = math.min(room, rival.grower.stopped and gap or gap / 2)
  end
  return room
end

function dynamique:turn_ended(match)
  local left = self.settings.increment
  local growing = survey(match, left)
  -- All grow until the first is stopped, then the others go on.
  while #growing > 0 and left > 0 do
    local step, rooms, still_growing = left, {}, {}
    for index, grower in ipairs(growing) do
      rooms[index] = room_left(grower)
      step = math.max(0, math.min(step, rooms[index]))
    end
    for index, grower in ipairs(growing) do
      grower.grown, grower.ball.radius = grower.grown + step, grower.ball.radius + step
      grower.stopped = rooms[index] <= step + TOUCHING
      if not grower.stopped then table.insert(still_growing, grower) end
    end
    growing, left = still_growing, left - step
  end
end

return dynamique
