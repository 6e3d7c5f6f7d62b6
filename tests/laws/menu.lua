-- The end of a main file that shows its parts on a menu. They only move during a match, which soon ends by itself.
local scenes = require "engine.scenes"

local game = engine.game { name = "main", title = "Laws", settings = { gain = { default = NUMBER } } }

local function call_parts(method, argument)
  for _, part in ipairs(parts) do
    if part[method] then part[method](argument) end
  end
end

local function draw_parts()
  for index, part in ipairs(parts) do
    part.draw(index * 60)
  end
end

local match = { draw = draw_parts }

function match:update()
  call_parts "update"
  self.steps = (self.steps or 0) + 1
  if self.steps > NUMBER then scenes.go "menu" end
end

-- Nothing shows this count. The test reads it to know that the menu has rested.
pictures_drawn = 0

local clock = { spins = false, rang_at = 0 }

local function draw_picture(rect)
  pictures_drawn = pictures_drawn + 1
  gfx.text("Rang at " .. clock.rang_at, rect.x, rect.y)
  if clock.spins then gfx.circle(rect.x + 20 * math.cos(timer.now()), rect.y, 5) end
  draw_parts()
end

-- The timer outlasts the second after which a menu rests.
local function draw_buttons()
  if ui.button "Ring later" then
    timer.after(1.3 + NUMBER / 100, function()
      clock.rang_at = timer.now()
    end)
  end
  clock.spins = ui.checkbox("Spin", clock.spins)
end

local menu = require("engine.menu").new(game, {
  rests = require "rests",
  picture = draw_picture,
  buttons = draw_buttons,
  play = function()
    scenes.go "match"
  end,
})
scenes.add("menu", menu)
scenes.add("match", match)

function init()
  for _, name in ipairs(in_init) do
    add(name, (require(name)))
  end
  scenes.go "menu"
end

function key_pressed(key)
  call_parts("key", key)
end

function mouse_pressed(x)
  call_parts("click", x)
end
