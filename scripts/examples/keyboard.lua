-- Moving with the keyboard. input.down is true while a key is held; key_pressed is called once for each press.

local SPEED = 300 -- pixels a second

local x, y, color = 400, 300, "orange"

function update(dt)
  if input.down "left" then x = x - SPEED * dt end
  if input.down "right" then x = x + SPEED * dt end
  if input.down "up" then y = y - SPEED * dt end
  if input.down "down" then y = y + SPEED * dt end
end

function key_pressed(key)
  if key == "space" then color = gfx.rgb(math.random(80, 255), math.random(80, 255), math.random(80, 255)) end
end

function draw()
  gfx.clear "#141829"
  gfx.circle(x, y, 40, color)
  gfx.text({ fr = "Les flèches, et Espace", en = "The arrows, and Space" }, 20, 20)
end
