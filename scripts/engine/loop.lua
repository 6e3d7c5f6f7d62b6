-- One step of a game: events, timers, update, draw. Private to the engine.

require "engine.scopes"
require "engine.canvas"
require "engine.vector"
require "engine.motion"
require "engine.console"
require "engine.pad"
require "engine.sound"
local declared = require "engine.game"
require "engine.ui.widgets"
require "engine.ui.field"
require "engine.ui.containers"
require "engine.ui.scroll"
require "engine.ui.lists"
require "engine.ui.dialog"
require "engine.ui.split"
local core = require "engine.ui.core"
local keeping = require "engine.keeping"
local pad = require "engine.ui.pad"
local phone = require "engine.phone"
local scenes = require "engine.scenes"
local ticks = require "engine.ticks"
local timers = require "engine.timer"

local loop = {}

local INPUT = { "key_pressed", "key_released", "text_typed", "mouse_pressed", "mouse_released", "wheel_moved" }

local FOR_WIDGETS_ONLY = { key_repeated = true, text_edited = true }

local drew = false

local function global(name)
  local callback = rawget(sys.globals(), name)
  return type(callback) == "function" and callback or nil
end

-- The current scene first, then the script's own callback.
local function call(name, ...)
  local answer = scenes.call(name, ...)
  local callback = global(name)
  local own_answer = callback and callback(...)
  return own_answer or answer
end

--- Whether the script or the current scene has this callback.
---@param name string
---@return boolean
function loop.handles(name)
  local scene = scenes.current()
  local scene_has_it = scene ~= nil and scene[name] ~= nil
  return scene_has_it or global(name) ~= nil
end

--- Whether the game has a callback for any input.
---@return boolean
function loop.interactive()
  for _, name in ipairs(INPUT) do
    if loop.handles(name) then return true end
  end
  return false
end

--- Whether the game goes on by itself, with no input.
---@return boolean
function loop.busy()
  return loop.handles "update" or timers.busy()
end

--- Whether the frame is complete.
---@return boolean
function loop.drew()
  return drew
end

-- `Update` or `keypressed` would silently never be called.
local function warn_of_misspelt_callbacks()
  for name, value in next, sys.globals() do
    if type(name) == "string" and type(value) == "function" then
      sys.warn_of_callback(name, sys.globals(), sys.where(value))
    end
  end
end

--- To be called once the main file has run.
function loop.start()
  warn_of_misspelt_callbacks()
  ticks.tidy(declared.game)
  local init = global "init"
  if init then init() end
end

--- To be called after each reload.
function loop.reloaded()
  warn_of_misspelt_callbacks()
  ticks.tidy(declared.game)
  scenes.call_all "reloaded"
  local reloaded = global "reloaded"
  if reloaded then reloaded() end
end

local function fit_screen()
  -- A script's own `draw` runs over every scene, and may count on the window's size.
  local is_responsive_scene = not global "draw" and scenes.is_responsive()
  phone.fit(phone.is_responsive or is_responsive_scene)
end

-- Tells a page what the game needs of it, such as the keys to show on a touch screen. A screen of widgets needs no
-- keys, since they can be touched.
local function tell_page()
  local is_of_widgets = core.is_of_widgets()
  if not is_of_widgets then
    local scene = scenes.current() or {}
    for _, name in ipairs { "key_pressed", "key_released" } do
      phone.offer_keys_of(global(name))
      phone.offer_keys_of(scene[name])
    end
  end
  sys.note_needs {
    keys = is_of_widgets and {} or phone.keys,
    reads_text = loop.handles "text_typed" and not is_of_widgets and not phone.keys,
    is_borderless = phone.posture ~= nil or scenes.is_fitted(),
    is_at_stake = keeping.is_at_stake(loop.handles "quit_requested"),
  }
end

-- Whether nothing but input could change the picture.
local function can_rest()
  return scenes.rests() and not global "draw" and not loop.busy()
end

---@param advance_main function # goes on with a main file that is waiting
---@param is_idle? boolean # whether there has been no input, and no change of picture, for a second
function loop.step(advance_main, is_idle)
  if is_idle and can_rest() then return end
  -- A script with neither of these adds to its picture, like a turtle.
  local animated = loop.handles "draw" or loop.handles "update"
  if animated then sys.start_frame() end
  drew = not animated
  keeping.start_step()
  fit_screen()
  -- An event is the name of a callback, then its arguments.
  for event in sys.next_event do
    if event[1] == "quit_requested" then
      if not call "quit_requested" then engine.quit() end
    elseif not FOR_WIDGETS_ONLY[event[1]] then
      call(table.unpack(event))
    end
  end
  timers.step(sys.STEP)
  advance_main()
  call("update", sys.STEP)
  if sys.is_unseen() then return end
  -- The scene may have changed.
  fit_screen()
  local events = sys.widget_events()
  core.start(events)
  pad.start()
  scenes.draw()
  local draw = global "draw"
  if draw then draw() end
  pad.finish()
  core.finish()
  drew = true
  keeping.end_step(events[1] ~= nil)
  if phone.is_told then tell_page() end
end

return loop
