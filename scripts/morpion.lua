-- Morpion (noughts and crosses).
--   engine run morpion.lua    for two players, in the console
--   engine play morpion.lua   in a window, for two or against the computer
--
-- Start by reading morpion/regles.lua: both versions stand on its six functions.

local console = require "morpion.console"
local scenes = require "engine.scenes"

for _, name in ipairs { "menu", "setup", "board", "results", "rules", "progress" } do
  scenes.add(name, require("morpion.screens." .. name))
end
scenes.fit(1100, 720)
ui.responsive()
input.touch_keys {} -- all is done by touching it

function init()
  if engine.console then
    console.play()
  elseif not scenes.resume() then
    scenes.go "menu"
  end
end
