-- Under another name, or the type checker would take this for the program of benches/scenes/.
local callbacks = love --[[@as table]]

function callbacks.conf(settings)
  settings.modules.window, settings.modules.graphics, settings.modules.audio = false, false, false
end
