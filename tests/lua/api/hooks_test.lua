-- Several variants on one hook, and the state that each has in a match. The variants are in relay/variants/.

local relay = require "relay.game"

-- Returns a new match, with these variants.
local function match_with(variants)
  local match = { started_by = {} }
  match.variants = relay:start(match, relay:resolve { variants = variants })
  return match
end

-- The variant "off" has the same hooks, and must never be called.
local THREE = { a = true, b = true, c = true }

test("a hook that notifies calls every variant that is on, in order", function()
  local match = match_with(THREE)
  match.variants:call "started"
  expect(match.started_by, { "a", "b", "c" })
end)

test("a hook that decides stops at the first answer", function()
  expect({ match_with(THREE).variants:call "pick" }, { 1, "b" })
end)

test("a hook that changes passes its value through each variant, and nil leaves it as it is", function()
  expect(match_with(THREE).variants:call("speed", 1, 10), 112)
end)

test("each match has its own state, and so has its copy", function()
  local match = match_with { counter = true }
  local other = match_with { counter = true }
  expect(match.variants:call("speed", 0), 2)
  expect(match.variants:call("speed", 0), 4)
  expect(other.variants:call("speed", 0), 2)
  expect(match.variants:imagine().variants:call("speed", 0), 6)
  expect(match.variants:call("speed", 0), 6)
end)

test("a variant may require its game", function()
  expect({ match_with({ counter = true }).variants:call "pick" }, { #relay.order, "counter" })
end)
