-- Screens, one shown at a time.
--
-- A scene is a table whose methods are named like the callbacks (`update`, `draw`, `key_pressed`…),
-- plus `enter`, which receives the arguments of `go` or `push`. Each visit gets a fresh `self`.
-- A *nest* is the part of the stack that `scenes.nest` has opened: `go` only replaces the scenes in it.

local common = require "engine.common"
local core = require "engine.ui.core"
local data = require "engine.data"
local keeping = require "engine.keeping"
local phone = require "engine.phone"
local timers = require "engine.timer"

local scenes = {}

local known = {}
local stack = {}
local nest_bases = setmetatable({}, { __mode = "k" }) -- for each visit, how many scenes lie under its nest
local owners = setmetatable({}, { __mode = "k" }) -- for each visit that has its own timers, their owner
local fitted_size = nil -- the size given to `scenes.fit`
local least_widths = setmetatable({}, { __mode = "k" }) -- the scenes given to `needs_width`
local responsive = setmetatable({}, { __mode = "k" }) -- the scenes given to `set_responsive`
local resting = setmetatable({}, { __mode = "k" }) -- the scenes given to `set_resting`

---@class SceneOptions
---@field own_timers? boolean
---@field overlay? boolean

--- Names a scene. The current one gets each callback as a method, and `draw` the width and height to fill. Each visit
--- has a fresh `self`, which inherits from the scene.
--- With `own_timers`, the timers, tasks and tweens that its methods start wait while another scene is pushed over it,
--- and end when it is left. An `overlay` is drawn over the scene that pushed it, whose widgets get no input.
--- Example:
--- local scenes = require "engine.scenes"
--- local title = {}
--- function title:enter(name) self.name = name end
--- function title:draw(width) gfx.text(self.name, width / 2, 100) end
--- scenes.add("title", title)
--- function init() scenes.go("title", "Pong") end
---@param name string
---@param scene table
---@param options? SceneOptions
function scenes.add(name, scene, options)
  options = options or {}
  known[name] = { __index = scene, name = name, own_timers = options.own_timers, overlay = options.overlay }
end

-- How a visit's scene was added. A scene that has given its `self` another metatable has no options.
local function options_of(scene)
  return getmetatable(scene) or {}
end

local function call(scene, name, ...)
  if not scene[name] then return end
  if options_of(scene).own_timers and not owners[scene] then owners[scene] = { paused = scene ~= stack[#stack] } end
  return timers.owning(owners[scene], scene[name], scene, ...)
end

local function set_stack(new_stack)
  for _, scene in ipairs(stack) do
    if owners[scene] then owners[scene].ended = true end
  end
  stack = new_stack
  for depth, scene in ipairs(stack) do
    local owner = owners[scene]
    if owner then
      owner.ended = false
      owner.paused = depth < #stack
    end
  end
end

local function keep_only(depth)
  if sys.silent() then return end
  set_stack(table.move(stack, 1, depth, 1, {}))
  core.reset()
end

-- How many scenes lie under the current nest: 0 outside any.
local function nest_base()
  return nest_bases[stack[#stack]] or 0
end

-- Opens a scene over the first `depth` scenes, of which `under` lie under its nest. `method` is "enter" or "resume".
local function visit(method, name, depth, under, ...)
  if not known[name] then
    sys.fail(
      { fr = "La scène " .. name .. " n'existe pas.", en = "The scene " .. name .. " does not exist." },
      sys.hint_among(name, data.keys(known))
    )
  end
  -- A move that is only imagined goes nowhere.
  if sys.silent() then return end
  local scene = setmetatable({}, known[name])
  local before = stack
  local after = table.move(stack, 1, depth, 1, {})
  after[depth + 1] = scene
  nest_bases[scene] = under
  set_stack(after)
  core.reset()
  -- If `enter` fails, the game stays where it was.
  local _ <close> = common.on_exit(function(failure)
    if failure then set_stack(before) end
  end)
  call(scene, method, ...)
end

--- Leaves every scene, or every one of the current nest, for this one. The other arguments go to its `enter`.
--- Example:
--- local scenes = require "engine.scenes"
--- scenes.add("menu", {})
--- scenes.go("menu")
---@param name string
---@param ... any
function scenes.go(name, ...)
  visit("enter", name, nest_base(), nest_base(), ...)
end

--- Opens a scene over the current one, which is frozen until `pop`.
--- Example:
--- local scenes = require "engine.scenes"
--- scenes.add("options", {})
--- scenes.push("options")
---@param name string
---@param ... any
function scenes.push(name, ...)
  visit("enter", name, #stack, nest_base(), ...)
end

--- Like `push`, but `go` then leaves the current scene in place too, so that whole screens of a game can be played
--- from it. `unnest` comes back, and so does a request to close the window, which this scene then answers.
--- Example:
--- local scenes = require "engine.scenes"
--- for _, name in ipairs { "editor", "match", "result" } do scenes.add(name, { name = name }) end
--- scenes.go("editor")
--- scenes.nest("match")
--- scenes.go("result")
--- scenes.unnest()
--- print(scenes.current().name) --> editor
---@param name string
---@param ... any
function scenes.nest(name, ...)
  visit("enter", name, #stack, #stack, ...)
end

--- Whether the current scene is in a nest.
--- Example: print(require("engine.scenes").nested()) --> false
---@return boolean
function scenes.nested()
  return nest_base() > 0
end

--- Goes back to the scene that called `nest`. Outside a nest it does nothing.
--- Example: require("engine.scenes").unnest()
function scenes.unnest()
  if nest_base() > 0 then keep_only(nest_base()) end
end

--- Goes back to the scene before the last `push`.
--- Example: require("engine.scenes").pop()
function scenes.pop()
  keep_only(#stack - 1)
end

--- The `self` of the current scene, or nil.
--- Example: print(require("engine.scenes").current()) --> nil
---@return table?
function scenes.current()
  return stack[#stack]
end

--- Scales the scenes so that an area of this size always fills the window's width or its height. Their `draw`
--- is told the real room, and `gfx.to_local` gives the mouse in those coordinates. On a phone, after `ui.responsive`,
--- it does not apply.
--- Example: require("engine.scenes").fit(1100, 720)
---@param width number
---@param height number
function scenes.fit(width, height)
  if not sys.silent() then fitted_size = { width = width, height = height } end
end

-- What is played in a nest is only a trial.
local function kept_scenes()
  local kept = {}
  for _, scene in ipairs(stack) do
    local name = options_of(scene).name
    local is_nested = (nest_bases[scene] or 0) > 0
    local value = nil
    if name and scene.keep and not is_nested then value = scene:keep() end
    if value then table.insert(kept, { name = name, value = value }) end
  end
  if #kept == 0 then return nil end
  return kept
end

local function visit_again(kept)
  for depth, one in ipairs(kept) do
    -- The first replaces all that is open, and the others are pushed over it.
    local scenes_below = #stack
    if depth == 1 then scenes_below = 0 end
    visit("resume", one.name, scenes_below, 0, one.value)
  end
end

--- In a page, goes back to the scenes that were open when it was closed, and returns whether there were any. Call it in
--- `init`. A scene takes part by two methods: `keep` returns plain data, or nil, and is called often; `resume` is given
--- that data in place of `enter`.
--- Example:
--- local scenes = require "engine.scenes"
--- local match = {}
--- function match:enter() self.score = 0 end
--- function match:keep() return { score = self.score } end
--- function match:resume(kept) self.score = kept.score end
--- scenes.add("match", match)
--- function init() if not scenes.resume() then scenes.go("match") end end
---@return boolean
function scenes.resume()
  keeping.watch("scenes", kept_scenes)
  local kept = keeping.take "scenes"
  if not kept then return false end
  local is_resumed, problem = engine.try(visit_again, kept)
  if not is_resumed then
    engine.warn {
      fr = "La partie en cours n'a pas pu être reprise. " .. problem,
      en = "The game in progress could not be taken up. " .. problem,
    }
  end
  return is_resumed
end

-- The rest is for the engine.

--- Lays this scene out for a phone even in a game that has not called `ui.responsive`.
---@param scene table
---@param test? fun(visit: table): boolean # when to do so; always, if not given
function scenes.set_responsive(scene, test)
  responsive[scene] = test or true
end

--- Whether `set_responsive` applies to the current scene now.
---@return boolean
function scenes.is_responsive()
  local scene = stack[#stack]
  local test = scene and responsive[options_of(scene).__index]
  if type(test) == "function" then return test(scene) end
  return test == true
end

--- Says that once this scene has looked the same for a second, only input can change it. It then need not be drawn.
---@param scene table
function scenes.set_resting(scene)
  resting[scene] = true
end

--- Whether `set_resting` applies to the current scene.
---@return boolean
function scenes.rests()
  local scene = stack[#stack]
  return scene ~= nil and resting[options_of(scene).__index] == true
end

--- Whether the scenes take all the room that they are given.
---@return boolean
function scenes.is_fitted()
  local scene = stack[#stack]
  return scene ~= nil and (fitted_size ~= nil or least_widths[options_of(scene).__index] ~= nil)
end

--- In a narrower window, a game that has not called `fit` gets this scene scaled down.
---@param scene table
---@param width number
function scenes.needs_width(scene, width)
  least_widths[scene] = width
end

--- Calls a method of the current scene, if it has one, and returns what it does.
---@param name string
---@param ... any
---@return any
function scenes.call(name, ...)
  while name == "quit_requested" and scenes.nested() do
    scenes.unnest()
  end
  local scene = stack[#stack]
  if scene then return call(scene, name, ...) end
end

--- Calls a method of every open scene, the lowest first.
---@param name string
function scenes.call_all(name)
  for _, scene in ipairs(stack) do
    call(scene, name)
  end
end

-- Draws the scenes that show through the current one, the lowest first.
local function draw_below(width, height)
  local shown = stack
  local lowest = #stack
  while lowest > 1 and options_of(shown[lowest]).overlay do
    lowest = lowest - 1
  end
  for depth = lowest, #shown - 1 do
    local _ <close> = core.suspend()
    call(shown[depth], "draw", width, height)
  end
end

--- Draws the current scene at its scale, over those that show through it.
function scenes.draw()
  if #stack == 0 then return end
  local width, height = gfx.size()
  local least_width = least_widths[options_of(stack[#stack]).__index] or width
  local scale
  if phone.posture then
    scale = 1
  elseif fitted_size then
    scale = math.min(width / fitted_size.width, height / fitted_size.height)
  else
    scale = math.min(1, width / least_width)
  end
  gfx.transform({ scale = scale }, function()
    draw_below(width / scale, height / scale)
    scenes.call("draw", width / scale, height / scale)
  end)
end

return scenes
