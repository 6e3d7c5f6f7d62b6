-- Le pendu (hangman). In a window: engine play pendu.lua. In the terminal: engine run pendu.lua
--
-- The rules are in pendu/regles.lua, the screens in pendu/screens/, and each variant is one file
-- in pendu/variants/.

local console = require "pendu.console"
local dictionary = require "pendu.dictionary"
local game = require "pendu.game"
local scenes = require "engine.scenes"

for _, name in ipairs { "menu", "secret", "board", "result", "scores" } do
  scenes.add(name, require("pendu.screens." .. name))
end
scenes.fit(1100, 720)
ui.responsive()
input.touch_keys {} -- all is done by touching it

function init()
  if engine.console then
    console.play()
  else
    dictionary.load(game.config.dictionary) -- a faulty list is explained before any play
    if not scenes.resume() then scenes.go "menu" end
  end
end
