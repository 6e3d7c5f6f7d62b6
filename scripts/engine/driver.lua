-- `play`: a game that a test plays as a user would. It runs apart, and only plain data comes back from it.

local calls = require "engine.driver.calls"
local event_of = require("engine.driver.events").make
local testing = require "engine.testing"

---@class PlayOptions
---@field with? string[]
---@field without? string[]
---@field set? table
---@field seed? integer
---@field lang? string
---@field console? boolean
---@field page? boolean
---@field args? string[]
---@field time? integer
---@field files? table<string, string>
---@field data? table<string, string>

---@class Driver
---@field package number integer
---@field package stepped? boolean
---@field package fingers? integer
---@field package typed? string[]
---@field package typist? fun(printed: string): string?
local Driver = {}
Driver.__index = Driver
Driver.__opaque = true -- A failure's report leaves out its fields, which mean nothing to a test's author.

local SETTLING = 3 -- steps for a screen to take in a click or a key
local PAGES = 6 -- that `press` scrolls
local SHORTCUTS = { a = "select_all", c = "copy", x = "cut" } -- with Ctrl

--- In a test, starts a game with no window and returns its driver. An error in the game fails the test. The options are
--- those of `engine play`, with seed 1; `files` adds files to the project and `data` to the data folder, which starts
--- empty and is never saved. With `page`, the game keeps its play there, as in a page. With no script, the program is empty, for `module` to load into.
--- Example:
--- test("the menu leads to the board", function()
---   play("boules", { lang = "en", set = { turns = 3 } }):press("Play"):press("Next"):expect_text "Pause"
--- end)
---@param script? string
---@param options? PlayOptions
---@return Driver
function play(script, options)
  testing.call = nil
  return setmetatable({ number = sys.request { ["do"] = "start", script = script, options = options } }, Driver)
end

-- Asks src/testing/bench.rs to do something to this game.
local function request(self, kind, fields)
  if getmetatable(self) ~= Driver then
    sys.fail {
      fr = "Il faut deux-points ici, comme dans game:press(…).",
      en = "This needs a colon, as in game:press(…).",
    }
  end
  fields = fields or {}
  fields["do"], fields.game = kind, self.number
  return sys.request(fields)
end

-- Makes one step with these events, then `wait` more with none.
local function advance(self, events, wait)
  request(self, "step", { events = events, wait = wait })
  self.stepped = true
  testing.call = nil
  return self
end

-- A game has drawn nothing before its first step.
local function ready(self)
  if type(self) == "table" and self.stepped then return self end
  return advance(self, {}, SETTLING)
end

--- Makes exactly one step, with these events: `{ "mouse_move", x, y }`, `{ "mouse_down", "left" }`, `mouse_up`,
--- `{ "wheel", dx, dy }`, `{ "key_down", "a" }`, `key_up`, `key_repeat`, `{ "text", "é" }` or `{ "answer", "a line" }`.
--- For pads, `{ "pad_down", 1, "a" }`, `pad_up`, `{ "pad_stick", 1, x, y, "left" }`, `{ "pad_plugged", 2 }` or
--- `pad_unplugged`; for fingers, `{ "touch", id, x, y }`, and `{ "touch", id }` to lift one; for a field,
--- `{ "paste", "a text" }`, `{ "copy" }`, `cut` or `select_all`; for a page, `{ "screen", width, height, touch }`.
--- Example: test("a key is held", function() play("snake"):step({ "key_down", "up" }, { "mouse_move", 5, 5 }) end)
---@param ... table?
---@return Driver
function Driver:step(...)
  local events = {}
  for index, event in ipairs { ... } do
    events[index] = event_of(table.unpack(event, 1, 5))
  end
  return advance(self, events)
end

--- Lets game time pass, as fast as it can.
--- Example: test("time passes", function() expect(play():wait(2):run "timer.now()", 2) end)
---@param seconds number
---@return Driver
function Driver:wait(seconds)
  local steps = math.floor(seconds / sys.STEP + 0.5)
  if steps > 0 then advance(self, {}, steps - 1) end
  return self
end

--- Moves the mouse.
--- Example: test("the mouse moves", function() expect({ play():move(3, 4):run "input.mouse()" }, { 3, 4 }) end)
---@param x number
---@param y number
---@return Driver
function Driver:move(x, y)
  return ready(self):step { "mouse_move", x, y }
end

--- Presses a mouse button at one point, and lets go of it at another.
--- Example: test("a drag", function() play("examples/rays"):drag(100, 100, 200, 150) end)
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param button? string
---@return Driver
function Driver:drag(x, y, to_x, to_y, button)
  self:move(x, y):step({ "mouse_down", button or "left" }):move(to_x, to_y)
  return advance(self, { { mouse_up = button or "left" } }, SETTLING)
end

--- Clicks at a point.
--- Example: test("a click", function() play("examples/particles"):click(400, 300, "left") end)
---@param x number
---@param y number
---@param button? string
---@return Driver
function Driver:click(x, y, button)
  return self:drag(x, y, x, y, button)
end

--- Presses a key and lets go, at once or after some seconds. `"ctrl+z"` holds the first key meanwhile. With
--- Ctrl, A selects all, C copies, X cuts, and V pastes what was copied.
--- Example: test("the hero walks", function() play("platformer"):key("enter"):key("right", 0.5) end)
---@param name string
---@param seconds? number
---@return Driver
function Driver:key(name, seconds)
  local held, rest = name:match "^(.-)%+(.+)$"
  ready(self):step { "key_down", held or name }
  if held == "ctrl" and SHORTCUTS[rest] then self:step { SHORTCUTS[rest] } end
  if held == "ctrl" and rest == "v" and self:copied() then self:step { "paste", self:copied() } end
  if held then
    self:key(rest, seconds)
  else
    self:wait((seconds or 0) - sys.STEP)
  end
  return advance(self, { event_of("key_up", held or name) }, SETTLING - 1)
end

--- Types a text, as a keyboard would.
--- Example: test("a letter is tried", function() play("pendu", { lang = "en" }):key("enter"):type("ww"):expect_text "already" end)
---@param words string
---@return Driver
function Driver:type(words)
  for _, character in ipairs(text.chars(words)) do
    local key = text.lower(character)
    if character == " " then key = "space" end
    ready(self):step({ "text", character }, { "key_down", key }):step { "key_up", key }
  end
  return self
end

--- Pastes a text, as from another program.
--- Example: test("a name is pasted", function() play("examples/saving"):press("Your name"):paste("Zoé"):expect_text "Zoé" end)
---@param words string
---@return Driver
function Driver:paste(words)
  return advance(ready(self), { event_of("paste", words) }, SETTLING)
end

--- The last text that was copied or cut, or nil.
--- Example:
--- test("a name is copied", function()
---   expect(play("examples/saving"):press("Your name"):type("Ada"):key("ctrl+c"):copied(), "Ada")
--- end)
---@return string?
function Driver:copied()
  return request(self, "copied")
end

--- Presses a button of a gamepad and lets go, at once or after some seconds. The pad is plugged in if it was not.
--- Example: test("A starts the game", function() play("snake", { lang = "en" }):pad(1, "a"):pad(1, "b"):expect_text "Pause" end)
---@param number integer
---@param button string
---@param seconds? number
---@return Driver
function Driver:pad(number, button, seconds)
  ready(self):step({ "pad_down", number, button }):wait((seconds or 0) - sys.STEP)
  return advance(self, { event_of("pad_up", number, button) }, SETTLING - 1)
end

--- Leans a gamepad's left stick, or with `"right"` the other, and leaves it there. The game gets these very numbers.
--- Example: test("the stick leans", function() expect({ play():stick(2, 0.5, -1):run "input.pad(2):stick()" }, { 0.5, -1 }) end)
---@param number integer
---@param x number
---@param y number
---@param side? string
---@return Driver
function Driver:stick(number, x, y, side)
  return ready(self):step { "pad_stick", number, x, y, side }
end

--- Puts a finger on each of these points, or moves it there, and lifts the others. The first is also the mouse.
--- Example:
--- test("two fingers", function()
---   local game = play():touch({ x = 10, y = 20 }, { x = 300, y = 20 })
---   expect(game:run "#input.touches()", 2)
---   expect(game:touch():run "#input.touches()", 0)
--- end)
---@param ... Point?
---@return Driver
function Driver:touch(...)
  ready(self)
  local points = { ... }
  local before = self.fingers or 0
  local events = {}
  for id = 1, math.max(#points, before) do
    local point = points[id] or {}
    events[id] = event_of("touch", id, point.x, point.y)
  end
  if points[1] then table.insert(events, event_of("mouse_move", points[1].x, points[1].y)) end
  if points[1] and before == 0 then table.insert(events, event_of("mouse_down", "left")) end
  if not points[1] and before > 0 then table.insert(events, event_of("mouse_up", "left")) end
  self.fingers = #points
  return advance(self, events, points[1] and 0 or SETTLING)
end

--- Puts the game on a page's screen of this size, in CSS pixels, or turns that screen. It is a touch screen unless
--- `touch` is false.
--- Example: test("it is upright", function() expect(play("pendu"):screen(390, 720):run "ui.phone()", "upright") end)
---@param width integer
---@param height integer
---@param touch? boolean
---@return Driver
function Driver:screen(width, height, touch)
  return advance(self, { event_of("screen", width, height, touch) }, SETTLING)
end

--- Fails the test unless all fits the screen given to `screen`: no text under 14 px or cut short, no widget under 40,
--- and nothing off the screen or overlapping.
--- Example: test("the menu fits a phone", function() play("morpion"):screen(360, 640):expect_fit() end)
---@return Driver
function Driver:expect_fit()
  local misfits = request(ready(self), "misfits")
  if not misfits[1] then return self end
  testing.fail(
    tr { fr = "tout tient à l'écran", en = "all fits the screen" },
    "\n  " .. table.concat(misfits, "\n  ")
  )
  return self
end

--- The keys that a page would show on the touch screen given to `screen`.
--- Example: test("a menu needs no keys", function() expect(play("snake"):screen(390, 720):touch_keys(), {}) end)
---@return string[]
function Driver:touch_keys()
  return request(ready(self), "touch_keys")
end

--- Gives lines to `ask` and `io.read`: now if the program is waiting, else when it asks.
--- Example:
--- test("the centre is played", function()
---   local game = play("morpion", { console = true }):answer("2", "2")
---   expect(game:printed():find " |X| " ~= nil, true)
--- end)
---@param ... string?
---@return Driver
function Driver:answer(...)
  request(self, "answer", { lines = { ... } })
  self.typed = { ... }
  return self
end

--- Has a function answer the questions of the next call to a `module`. It is given what was printed since the last
--- answer, and returns the line to type, or nil to end the call there.
--- Example:
--- test("each question gets its answer", function()
---   local game = play()
---   game:answer_with(function(printed) return printed:find "Col" and "1" or "3" end)
---   expect(game:module("morpion.regles").obtenir_position(), { 3, 1 })
--- end)
---@param typist function
---@return Driver
function Driver:answer_with(typist)
  self.typist = typist
  return self
end

--- What a terminal would have shown since this was last asked, the answers included.
--- Example:
--- test("it prints", function()
---   local game = play()
---   game:run "print(1 + 1)"
---   expect(game:printed(), "2\n")
--- end)
---@return string
function Driver:printed()
  return request(self, "printed")
end

--- `"running"`, `"asking"` or `"quit"`, and how many answers were never read. Those are dropped.
--- Example: test("it asks", function() expect(play("pendu", { console = true }):status(), "asking") end)
---@return string status, integer unread
function Driver:status()
  local state = request(self, "status")
  return state.status, state.unread
end

--- Every text on the screen, one a line, in the order drawn.
--- Example: test("nothing is written", function() expect(play("examples/shapes"):text():find "Boules", nil) end)
---@return string
function Driver:text()
  local lines = {}
  for index, label in ipairs(request(ready(self), "texts")) do
    lines[index] = label.text
  end
  return table.concat(lines, "\n")
end

--- The middle of the topmost text that is exactly this label, or nil.
--- Example: test("there is no such label", function() expect(play("snake"):find "Fly", nil) end)
---@param label string
---@return number? x, number? y
function Driver:find(label)
  local labels = request(ready(self), "texts")
  for index = #labels, 1, -1 do
    local one = labels[index]
    if one.text == label then return one.x + one.width / 2, one.y + one.height / 2 end
  end
  return nil
end

local function fail_on_screen(self, expected)
  local screen = "\n" .. text.sub(self:text(), 1, 1500)
  local quoted = screen:gsub("\n", "\n  | ")
  testing.fail(expected, quoted)
end

--- Clicks on a button, or any text, by its label. It pages down to it if need be.
--- Example: test("it quits", function() expect(play("morpion", { lang = "en" }):press("Quit"):status(), "quit") end)
---@param label string
---@return Driver
function Driver:press(label)
  for try = 1, 3 * PAGES do
    local x, y = self:find(label)
    if x and y then return self:click(x, y) end
    -- It looks below first, then pages back up past where it started.
    self:key(try <= PAGES and "pagedown" or "pageup")
  end
  fail_on_screen(self, tr({ fr = "le bouton %s", en = "the button %s" }):format(testing.show(label)))
  return self
end

--- Fails the test unless the screen holds this text.
--- Example: test("it has a title", function() play("pendu", { lang = "fr" }):expect_text "Le pendu" end)
---@param words string
---@return Driver
function Driver:expect_text(words)
  if self:text():find(words, 1, true) then return self end
  fail_on_screen(self, tr({ fr = "%s à l'écran", en = "%s on the screen" }):format(testing.show(words)))
  return self
end

--- Fails the test if the screen holds this text.
--- Example: test("it is in French", function() play("pendu", { lang = "fr" }):expect_no_text "Hangman" end)
---@param words string
---@return Driver
function Driver:expect_no_text(words)
  if not self:text():find(words, 1, true) then return self end
  fail_on_screen(self, tr({ fr = "pas de %s à l'écran", en = "no %s on the screen" }):format(testing.show(words)))
  return self
end

--- Fails the test unless the screen looks like this PNG file, beside the test. `engine test --update` writes it.
--- Example: test("the shapes look right", function() play("examples/shapes"):expect_picture "shapes.png" end)
---@param path string
---@return Driver
function Driver:expect_picture(path)
  request(ready(self), "picture", { path = path })
  return self
end

--- The colour at a point of the screen, as `"#rrggbb"`.
--- Example: test("it is dark", function() expect(play("snake"):pixel(0, 0), "#141829") end)
---@param x number
---@param y number
---@return Color
function Driver:pixel(x, y)
  return request(ready(self), "pixel", { x = x, y = y })
end

--- The shapes on the screen, in the order drawn: all, or those of one colour. The kinds are `"circle"`, `"rect"`, `"line"`
--- (`x1`, `y1`, `x2`, `y2`), `"polygon"` (`points`) and `"image"`. With no kind, each also has its `kind` and `color`.
--- Example:
--- test("the sun is up", function()
---   local game = play("sun", { files = { ["sun.lua"] = "function draw() gfx.circle(9, 8, 7, 'gold') end" } })
---   expect(game:shapes("circle", "gold"), { { x = 9, y = 8, radius = 7 } })
--- end)
---@param kind? string
---@param color? Color
---@return table[]
function Driver:shapes(kind, color)
  local found = {}
  for _, shape in ipairs(request(ready(self), "shapes")) do
    local is_of_kind = not kind or shape.kind == kind
    if is_of_kind and (not color or shape.color == gfx.fade(color, 1)) then
      if kind then
        shape.kind, shape.color = nil, nil
      end
      table.insert(found, shape)
    end
  end
  return found
end

--- The names of the sounds that have started since this was last asked, in order: a file, an effect, the notes of a
--- tune, or for a tone `"440 Hz"`.
--- Example: test("a button is heard", function() expect(play("examples/sound"):press("coin"):sounds(), { "coin" }) end)
---@return string[]
function Driver:sounds()
  return request(self, "sounds")
end

--- The music and the other loops, oldest first, each with its `name`, `volume`, `pitch`, `pan` and `paused`. A fade
--- counts as over.
--- Example:
--- test("the music is soft", function()
---   local game = play()
---   game:run "audio.music('assets/music.ogg', { volume = 0.3 })"
---   expect(game:loops()[1].volume, 0.3)
--- end)
---@return table[]
function Driver:loops()
  return request(self, "loops")
end

--- Runs Lua in the game, as at the developer panel's prompt, and returns its values as plain data. Its `...` are
--- the values that follow.
--- Example: test("the snake starts short", function() expect(play("snake"):key("enter"):run "#scene.round.snake", 3) end)
---@param code string
---@param ... any
---@return any ...
function Driver:run(code, ...)
  local args = nil
  if select("#", ...) > 0 then
    args = table.pack(...)
    -- An expression gives its value, as at a prompt.
    local is_expression = load("return " .. code) ~= nil
    local body = code
    if is_expression then body = "return " .. code end
    code = "function(args) return (function(...) " .. body .. "\nend)(table.unpack(args, 1, args.n)) end"
  end
  testing.call = nil
  local results = request(self, "run", { code = code, args = args })
  return table.unpack(results, 1, results.n)
end

-- What one call needs of this driver. It uses up the answers that were given for it.
local function link_for_call(self)
  local link = { typed = self.typed, typist = self.typist }
  self.typed = nil
  self.typist = nil
  function link.run(fields)
    return request(self, "run", fields)
  end
  function link.printed()
    return self:printed()
  end
  return link
end

--- The functions of one of the game's modules, or with no name its main file's. They take and give plain data, a table
--- that one changes is changed here too, and a failed `expect` shows the last call.
--- Example:
--- test("a full row wins", function()
---   local regles = play():module "morpion.regles"
---   expect(regles.verifier_victoire({ { "X", "X", "X" }, { "O", "O", " " }, { " ", " ", " " } }, "X"), true)
--- end)
---@param name? string
---@return table<string, function>
function Driver:module(name)
  if name then request(self, "run", { call = { module = name } }) end
  return setmetatable({}, {
    __index = function(_, field)
      return function(...)
        return calls.make(link_for_call(self), { module = name, name = field, args = table.pack(...) })
      end
    end,
  })
end
