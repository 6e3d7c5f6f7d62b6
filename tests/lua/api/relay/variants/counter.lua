local relay = require "relay.game"

local counter = variant { settings = { step = 2 } }

function counter:speed()
  self.state.count = (self.state.count or 0) + self.settings.step
  return self.state.count
end

function counter:pick()
  return #relay.order
end

return counter
