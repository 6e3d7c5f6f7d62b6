-- What `engine` alone shows. Its screens are in launcher/. Private.

local scenes = require "engine.scenes"

local WIDTH, HEIGHT = 1200, 700

scenes.add("home", require "engine.launcher.home")
scenes.add("lesson", require "engine.launcher.lesson")
scenes.fit(WIDTH, HEIGHT)

function init()
  engine.resize(WIDTH, HEIGHT)
  scenes.go("home", "games")
end
