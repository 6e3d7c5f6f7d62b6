-- Fireflies: each banished shade leaves one, which follows the first keeper and lights the way.

local fireflies = variant {
  title = { fr = "Lucioles", en = "Fireflies" },
  about = {
    fr = "Chaque ombre chassée laisse une luciole qui t'éclaire.",
    en = "Each banished shade leaves a firefly that lights your way.",
  },
}

local MOST = 12

local function swarm(self)
  self.state.swarm = self.state.swarm or {}
  return self.state.swarm
end

function fireflies:banished(_round, shade)
  if #swarm(self) < MOST then table.insert(swarm(self), { x = shade.x, y = shade.y }) end
end

function fireflies:stepped(round, dt)
  local keeper = round.keepers[1]
  for number, fly in ipairs(swarm(self)) do
    local orbit = geom.vector(20 + 3 * number, 0):rotated(round.time + 2.4 * number)
    fly.x = fly.x + (keeper.x + orbit.x - fly.x) * 2 * dt
    fly.y = fly.y + (keeper.y + orbit.y - fly.y) * 2 * dt
  end
end

function fireflies:lights(_round, lights)
  for _, fly in ipairs(swarm(self)) do
    table.insert(lights, { x = fly.x, y = fly.y, radius = 30, color = "#70b040" })
  end
  return lights
end

function fireflies:draw_glow()
  for _, fly in ipairs(swarm(self)) do
    gfx.circle(fly.x, fly.y, 1.2, "#e6ff9c")
  end
end

return fireflies
