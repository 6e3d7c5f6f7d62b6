-- Change something here: once the file is saved, the game changes while it runs.
-- In a terminal, engine play NAME.lua starts it, and engine doc lists what you can use.

local rules = require "rules"

local SPEED = 300 -- pixels a second

local player = { x = 400, y = 300, radius = 30 }
local coin = rules.new_coin()
local score = 0

-- Called 60 times a second, to make things happen. dt is the time since the last call.
function update(dt)
  player.x = rules.within(player.x + SPEED * input.axis("left", "right") * dt, 0, 800)
  player.y = rules.within(player.y + SPEED * input.axis("up", "down") * dt, 0, 600)
  if geom.overlaps(player, coin) then
    score = score + 1
    coin = rules.new_coin()
    audio.play "coin"
  end
end

-- Called just after, to draw the whole picture.
function draw()
  gfx.clear "midnightblue"
  gfx.circle(coin.x, coin.y, coin.radius, "gold")
  gfx.circle(player.x, player.y, player.radius, "tomato")
  gfx.text("Use the arrows. Score: " .. score, 20, 20)
end
