-- The word being guessed, and the keyboard.

local Round = require "pendu.round"
local View = require "pendu.view"
local page = require "engine.page"
local scenes = require "engine.scenes"

local screen = {}

local theme = ui.theme

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
local LAST_LOOK = 1 -- seconds between the last letter and the result
local CONTROLS_HEIGHT = 232 -- on an upright phone
local ARROWS = { "left", "right", "up", "down" }
local COLORS = { right = theme.good, wrong = theme.bad }

---@param secret? string # the word that the other player typed
function screen:enter(secret)
  self.round = Round.new(secret or Round.choose_word())
  self.view, self.for_two = View.new(self.round), secret ~= nil
end

function screen:keep()
  return { round = self.round:save(), for_two = self.for_two }
end

function screen:resume(kept)
  self.round = Round.load(kept.round)
  self.view, self.for_two = View.new(self.round), kept.for_two
end

function screen:reloaded()
  self.round:refresh()
end

function screen:guess(entry)
  local try = self.round:guess(entry)
  if try.kind == "repeated" or try.kind == "invalid" then audio.play "click" end
end

function screen:text_typed(typed)
  if self.leaving or ui.busy() then return end
  for _, character in ipairs(text.chars(typed)) do
    -- Space presses the button that has the focus.
    if character ~= " " then self:guess(character) end
  end
end

function screen:update(dt)
  if self.leaving then return end
  if not self.round:over() then self.round:call("tick", dt) end
  self.view:update(dt)
  if self.view.since_end > LAST_LOOK then scenes.go("result", self.view, self.for_two) end
end

-- A wrong letter is struck out, so that colour is not the only sign. Returns true when the key is pressed.
local function draw_key(letter, used, focus)
  local key = ui.area { height = ui.phone() and 44 or 58, focus = focus }
  local fill, ink = key.hover and theme.hover or theme.raised, theme.text
  if used == "right" then
    fill, ink = theme.good, theme.sunken
  elseif used == "wrong" then
    fill, ink = theme.sunken, theme.muted
  end
  local x, y = key.x + key.width / 2, key.y + key.height / 2 + (key.held and 2 or 0)
  gfx.rect(key.x, key.y, key.width, key.height, fill, { radius = theme.radius })
  gfx.text(letter, x, y, ink, { size = ui.phone() and 22 or 26, font = "bold", align = "center", valign = "middle" })
  if used == "wrong" then gfx.line(x - 16, y + 16, x + 16, y - 16, theme.bad, { width = 3 }) end
  -- The second click of a double click would repeat the letter, or follow the button that was here.
  return key.clicked and not ui.double_click()
end

local function draw_message(round)
  local last = round.last
  local invitation = ui.phone() and { fr = "Touche une lettre.", en = "Tap a letter." }
    or { fr = "Tape une lettre, ou clique dessus.", en = "Type a letter, or click on it." }
  local style = { height = 44, size = 20, align = "center", color = last and COLORS[last.kind] or theme.text }
  if ui.phone() then
    style.height, style.size = 36, 17
  end
  ui.label(last and last.message or invitation, style)
end

function screen:draw_controls(menu, aside)
  local round = self.round
  draw_message(round)
  ui.row(9, function()
    for letter in ALPHABET:gmatch "." do
      if draw_key(letter, round.used[letter], self.by_arrows) then self:guess(letter) end
    end
  end, { gap = ui.phone() and 4 or 8, upright = 7 })
  -- The first arrow brings the focus to A, from the next step on. A gamepad has no other way to pick a letter.
  for _, arrow in ipairs(ARROWS) do
    if input.pressed(arrow) then self.by_arrows = true end
  end
  if not aside then ui.space(0) end
  ui.scroll(aside or { height = 166 }, function()
    for _, note in ipairs(round:notes()) do
      ui.label(note, { size = aside and 15 or 20, font = "bold", align = "center", color = theme.accent })
    end
    round:call("panel", ui)
  end)
  if ui.button("Menu", menu) and not round:over() then
    self.leaving = true
    if not next(round.used) and not self.for_two then scenes.go "menu" end
  end
end

function screen:draw(width, height)
  self.view:draw(width, height, function(menu, aside)
    self:draw_controls(menu, aside)
  end, CONTROLS_HEIGHT)
  if not self.leaving then return end
  local answer = page.confirm(
    { fr = "Abandonner ce mot ?", en = "Give up this word?" },
    { fr = "Il ne rapportera aucun point.", en = "It will score no points." },
    { fr = "Abandonner", en = "Give up" }
  )
  if answer then scenes.go "menu" end
  if answer == false then self.leaving = false end
end

return screen
