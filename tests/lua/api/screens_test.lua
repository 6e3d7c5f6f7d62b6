-- The screens that the engine offers to any game: pages, the menu, the settings and the arcade.

local arcade = require "engine.arcade"
local menu = require "engine.menu"
local page = require "engine.page"
local scenes = require "engine.scenes"
local settings = require "engine.settings"
local support = require "support"

local start, drawing, printed = support.start, support.drawing, support.printed

test("page.draw has a title, a column of its width, and buttons that Escape and Enter press", function()
  local game = drawing(function()
    local options = { title = "Title", width = 400 }
    function options.back()
      print "back"
    end
    function options.next()
      print "next"
    end
    page.draw(800, 600, options, function()
      _G.room = { x = ui.space(30).x, width = ui.width() }
    end)
  end)
  expect(game:expect_text("Title"):run "room", { x = 200, width = 400 })
  expect(printed(game:key("enter"):key("escape"):press "Next"), { "next", "back", "next" })
end)

test("page.rules gives each rule room for its own picture", function()
  local game = drawing(function()
    local rules =
      { { title = "Aim", text = "Point.", color = "red" }, { title = "Fire", text = "Click.", color = "lime" } }
    local function back()
      print "back"
    end
    page.rules(800, 600, { rules = rules, note = "Have fun.", back = back }, function(rule, rect)
      gfx.rect(rect.x, rect.y, rect.width, rect.height, rule.color)
    end)
  end)
  local left, right = game:shapes("rect", "red")[1], game:shapes("rect", "lime")[1]
  assert(left.x + left.width < right.x)
  expect({ left.y, left.width, left.height }, { right.y, right.width, right.height })
  local _, text_y = game:find "Click."
  local _, note_y = game:find "Have fun."
  local _, back_y = game:find "Back"
  assert(left.y + left.height < text_y)
  assert(text_y < note_y)
  assert(note_y + 30 < back_y)
  expect(printed(game:press "Back"), { "back" })
end)

test("page.message is true once it is dismissed, and takes the keys until then", function()
  local game = start(function()
    local is_open = true
    function draw()
      if ui.take_key "x" then print "x" end
      if is_open and page.message("Done", "Over.") then is_open = false end
    end
  end)
  expect(printed(game:expect_text("Over."):key "x"), {})
  expect(printed(game:press("OK"):expect_no_text("Over."):key "x"), { "x" })
end)

test("page.confirm is true for its action, false for Cancel, and nil until then", function()
  local game = drawing(function()
    if ui.take_key "x" then print "x" end
    local answer = page.confirm("Sure?", "Really.", "Yes")
    if answer ~= nil then print(answer) end
  end)
  expect(printed(game:expect_text("Really."):key "x"), {})
  expect(printed(game:press("Yes"):press "Cancel"), { "true", "false" })
end)

test("menu.variants has a checkbox for each variant, and changes the config", function()
  local game = start(function()
    local demo = engine.game { name = "demo", hooks = require "demo.hooks" }
    function draw()
      if menu.variants(demo, 200) then print(demo.config.variants.double.enabled) end
    end
  end)
  expect(printed(game:expect_text("reverse"):press("double"):press "double"), { "true", "false" })
end)

test("menu.new has the game's title, and shows why it cannot start", function()
  local game = start(function()
    local function refuse()
      return "Not today."
    end
    scenes.add("menu", menu.new(engine.game { name = "main", title = "Demo" }, { play = refuse }))
    scenes.go "menu"
  end)
  game:expect_text("Demo"):press("Play"):expect_text("Not today."):press "OK"
  expect(game:press("Quit"):status(), "quit")
end)

test("menu.new says why it lists no variant, and what to do", function()
  local function menu_of(hooks, options)
    options.lang = "en"
    options.files = options.files or {}
    options.files["bare.lua"] = ([[
      local scenes = require "engine.scenes"
      scenes.add("menu", require("engine.menu").new(engine.game { name = "bare", hooks = %s }, {}))
      function init() scenes.go "menu" end]]):format(hooks)
    return play("bare", options)
  end
  local one_hook = '{ speed = "change" }'
  local function with_a_variant()
    return { files = { ["bare/variants/fast.lua"] = "return variant {}" } }
  end
  menu_of("{}", {}):expect_text("has none yet"):expect_text "hooks = {"
  menu_of("{}", with_a_variant()):expect_text("fast"):expect_text "has none yet"
  menu_of("{}", {}):screen(390, 720):press("Variants"):expect_text("has none yet"):expect_fit()
  menu_of(one_hook, {}):expect_text("no variants yet"):expect_no_text "hooks"
  menu_of(one_hook, with_a_variant()):expect_text("fast"):expect_no_text "yet"
end)

test("settings.new edits the config, unless it is cancelled", function()
  for button, cheats in pairs { OK = true, Cancel = false } do
    local game = start(function()
      local main = engine.game { name = "main", settings = { cheats = { default = false, title = "Cheats" } } }
      scenes.add("settings", settings.new(main))
      scenes.push "settings"
    end)
    expect(game:press("Cheats"):press(button):run "main.config.cheats", cheats)
  end
end)

test("arcade.play pauses, ends, and keeps the best score", function()
  local function counting()
    local main, rules = engine.game { name = "main" }, {}
    function rules.update(round)
      round.score = round.score + input.axis("left", "right")
      if input.pressed "x" then round.ending = "Over" end
    end
    function init()
      arcade.play(main, rules)
    end
  end
  local game = start(counting):press("Play"):key("right", 9 / 60)
  game:key("escape"):key("right", 50 / 60):press "Resume"
  game:key("left", 2 / 60):key("x"):key("space"):wait(50 / 60):expect_text "Score: 7. Best: 7."

  local stored = game:run "io.open('preferences.yaml'):read 'a'"
  local later = start(counting, { data = { ["preferences.yaml"] = stored } })
  later:press("Play"):key("x"):wait(50 / 60):expect_text "Score: 0. Best: 7."
end)
