function love.conf(settings)
  settings.window.vsync = 0
  if arg[2] == "picture" then
    settings.window.width, settings.window.height = 1200, 800
  else
    -- Its loop sleeps a millisecond after each frame, which would count against it.
    require("love.timer").sleep = function() end
  end
end
