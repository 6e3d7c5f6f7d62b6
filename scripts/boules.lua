-- Bataille des boules. Play it with: engine play boules.lua
--
-- The rules are in boules/match.lua, the screens in boules/screens/, and each variant is one file
-- in boules/variants/.

local scenes = require "engine.scenes"

for _, name in ipairs { "menu", "players", "setup", "board", "victory", "saves", "rules" } do
  scenes.add(name, require("boules.screens." .. name))
end
scenes.fit(1100, 720)
ui.responsive()
input.touch_keys {} -- all is done by touching it

function init()
  if engine.console then
    print(tr {
      fr = "Boules se joue dans une fenêtre : engine play boules.lua",
      en = "Boules is played in a window: engine play boules.lua",
    })
  elseif not scenes.resume() then
    scenes.go "menu"
  end
end
