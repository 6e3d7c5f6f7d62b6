-- The screens around a small game: its menu, a pause, and the end with the best score.

local keeping = require "engine.keeping"
local menu = require "engine.menu"
local phone = require "engine.phone"
local preferences = require "engine.preferences"
local scenes = require "engine.scenes"

local arcade = {}

local WIDTH, HEIGHT = 1100, 720
local END_DELAY = 0.7 -- seconds before the end screen, so that a key meant for the game does not dismiss it

---@class Play
---@field score number
---@field variants VariantSet
---@field mouse Point
---@field ending? Text # the game sets it to end the round
---@field [string] any

---@class ArcadeOptions
---@field tagline? Text
---@field start? fun(round: Play)
---@field update? fun(round: Play, dt: number)
---@field draw? fun(round: Play)
---@field key_pressed? fun(round: Play, key: string)

local function new_round(game, options)
  local round = { score = 0, mouse = { x = 0, y = 0 } }
  round.variants = game:start(round)
  options.start(round)
  if game.hooks.started then round.variants:call "started" end
  return round
end

local function draw_round(round, options, x, y, scale)
  gfx.transform({ x = x, y = y, scale = scale }, function()
    gfx.clip(0, 0, WIDTH, HEIGHT, function()
      round.mouse.x, round.mouse.y = gfx.to_local(input.mouse())
      options.draw(round)
    end)
  end)
end

-- For a game that reads the pads itself, and so gets no Escape from them. During the pause, Start presses Resume.
local function pause_by_pad(self)
  local button = sys.pads_are_asked_for() and sys.widget_pad()
  if button == "start" or (button == "back" and not self.paused) then
    self.paused = true
  elseif button == "back" or button == "b" then
    self.paused = false
  end
end

local function has_dialog(self)
  return self.paused or self.since_end > END_DELAY
end

local function draw_dialog(self)
  local ending = self.round.ending
  ui.dialog(ending or "Pause", function()
    if ending then
      local line = tr { fr = "Score : %s. Record : %s.", en = "Score: %s. Best: %s." }
      ui.label(line:format(self.round.score, preferences.get("best", 0)))
    end
    ui.row(2, function()
      if ui.button "Menu" then scenes.go "menu" end
      if ending then
        if ui.button({ fr = "Rejouer", en = "Play again" }, { primary = true }) then scenes.go "round" end
      elseif ui.button({ fr = "Reprendre", en = "Resume" }, { primary = true }) then
        self.paused = false
      end
    end)
  end)
end

--- Gives a small game a menu with its variants, a pause on Escape, and an end screen with the best score. Call it in
--- `init`. Each function is given the round: a table with `score`, `mouse` and `variants`, which `start` fills. Setting its
--- `ending` to a text ends it. `draw` has 1100 by 720, and also makes the menu's picture.
--- Example:
--- local game = engine.game { name = "demo", window = { width = 1100, height = 720 } }
--- local rules = { start = function(round) round.x = 0 end }
--- function rules.update(round, dt) round.x = round.x + 100 * dt end
--- function rules.draw(round) gfx.circle(round.x, 360, 40) end
--- function init() require("engine.arcade").play(game, rules) end
---@param game Game
---@param options ArcadeOptions
function arcade.play(game, options)
  local reads_keys = options.key_pressed ~= nil
  for _, name in ipairs { "start", "update", "draw", "key_pressed" } do
    options[name] = options[name] or function() end
  end
  local scene = {}
  local round_for_menu = new_round(game, options) -- never played: it makes the menu's picture

  function scene:enter()
    self.round = new_round(game, options)
    self.since_end = 0
  end

  function scene:reloaded()
    self.round.variants:refresh()
  end

  function scene:key_pressed(key)
    if key == "escape" then self.paused = not self.paused end
    if not (self.paused or self.round.ending) then options.key_pressed(self.round, key) end
  end

  function scene:update(dt)
    pause_by_pad(self)
    if reads_keys then phone.offer_keys_of(options.key_pressed) end
    if not self.round.ending and self.round.score ~= 0 then keeping.ask_first() end
    if not (self.paused or self.round.ending) then options.update(self.round, dt) end
    if not self.round.ending then return end
    if self.since_end == 0 then preferences.set("best", math.max(self.round.score, preferences.get("best", 0))) end
    self.since_end = self.since_end + dt
  end

  function scene:draw(width, height)
    gfx.clear(ui.theme.background)
    local scale = 1
    if phone.posture then scale = math.min(width / WIDTH, height / HEIGHT) end
    draw_round(self.round, options, (width - scale * WIDTH) / 2, (height - scale * HEIGHT) / 2, scale)
    if has_dialog(self) then draw_dialog(self) end
  end

  local menu_options = { tagline = options.tagline }
  function menu_options.play()
    scenes.go "round"
  end
  function menu_options.picture(rect)
    local scale = math.min(rect.width / WIDTH, rect.height / HEIGHT)
    draw_round(round_for_menu, options, rect.x, rect.y + (rect.height - HEIGHT * scale) / 2, scale)
  end

  scenes.add("round", scene)
  -- While it is played, a round keeps its window, in which it may read the mouse.
  scenes.set_responsive(scene, has_dialog)
  scenes.add("menu", menu.new(game, menu_options))
  scenes.fit(WIDTH, HEIGHT)
  scenes.go "menu"
end

return arcade
