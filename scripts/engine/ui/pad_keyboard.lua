-- The keyboard on the screen, with which a gamepad types in a field. Private.

local core = require "engine.ui.core"

local pad_keyboard = {}

local theme = ui.theme

local ROWS = { "1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-_.'", "éèêëàâçîô/" }
local COLUMNS = 10
-- The last row. Each is two columns wide.
local COMMANDS = {
  { name = "capital", label = "ABC" },
  { name = "space", label = { fr = "Espace", en = "Space" } },
  { name = "erase", label = { fr = "Effacer", en = "Erase" } },
  { name = "close", label = { fr = "Fermer", en = "Close" } },
  { name = "done", label = "OK" },
}
local SHORTCUTS = { x = "erase", y = "space", b = "close", back = "close", start = "done" }
local MOVES = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local HELP = {
  fr = "A écrit  ·  X efface  ·  Y espace  ·  B ferme  ·  Start valide",
  en = "A types  ·  X erases  ·  Y space  ·  B closes  ·  Start confirms",
}

local KEY_WIDTH = 56
local KEY_HEIGHT = 38
local GAP = 4
local PADDING = 12
local HELP_HEIGHT = 24
local WIDTH = COLUMNS * KEY_WIDTH + 2 * PADDING
local HEIGHT = (#ROWS + 1) * KEY_HEIGHT + HELP_HEIGHT + 2 * PADDING
local TALLEST = 0.4 -- of the window, which leaves the field in sight above or below

-- While it is open: its `field`, the chosen `column` and `row`, and whether the next letter is a `capital`.
---@type table?
local state = nil

---@return boolean
function pad_keyboard.is_open()
  return state ~= nil
end

--- Hides the keyboard.
function pad_keyboard.close()
  state = nil
end

--- To be called at each step by the field that has the focus. The pad's A opens the keyboard.
---@param field Sensed
function pad_keyboard.follow(field)
  local last = core.events[#core.events]
  if last and last.by_pad and last.key == "space" and core.take "space" then
    state = { field = field.id, column = 1, row = 2, capital = false }
  end
  if not state or state.field ~= field.id then return end
  local _, top = gfx.to_local(0, 0)
  local _, bottom = gfx.to_local(gfx.size())
  state.is_on_top = (field.y + field.height - top) / (bottom - top) > 0.98 - TALLEST
  state.has_field = true
end

local function character_at(open, column, row)
  local character = text.sub(ROWS[row], column, column)
  if open.capital then return text.upper(character) end
  return character
end

local function run(open, command)
  if command == "capital" then open.capital = not open.capital end
  if command == "space" then table.insert(core.events, { text = " " }) end
  if command == "erase" then core.add_key { key = "backspace" } end
  if command == "done" then core.add_key { key = "enter" } end
  if command == "done" or command == "close" then pad_keyboard.close() end
end

--- Takes a button of a pad while the keyboard is open.
---@param button string
function pad_keyboard.press(button)
  local open = assert(state)
  local is_on_command = open.row > #ROWS
  if MOVES[button] then
    local across, down = table.unpack(MOVES[button])
    if is_on_command then across = 2 * across end -- those keys are twice as wide
    open.column = (open.column - 1 + across) % COLUMNS + 1
    open.row = (open.row - 1 + down) % (#ROWS + 1) + 1
  elseif button ~= "a" then
    run(open, SHORTCUTS[button])
  elseif is_on_command then
    run(open, COMMANDS[(open.column + 1) // 2].name)
  else
    table.insert(core.events, { text = character_at(open, open.column, open.row) })
    open.capital = false
  end
end

local function draw_key(label, column, row, span, is_chosen)
  local key = {
    x = PADDING + (column - 1) * KEY_WIDTH + GAP / 2,
    y = PADDING + (row - 1) * KEY_HEIGHT,
    width = span * KEY_WIDTH - GAP,
    height = KEY_HEIGHT - GAP,
  }
  gfx.rect(key.x, key.y, key.width, key.height, is_chosen and theme.accent or theme.raised, { radius = 7 })
  local style = { size = span > 1 and 16 or 20, align = "center", font = is_chosen and "bold" or nil }
  core.caption(label, key, is_chosen and theme.on_accent or theme.text, style)
end

local function draw_keys(open)
  gfx.rect(0, 0, WIDTH, HEIGHT, theme.sunken, { radius = 14 })
  gfx.rect(0, 0, WIDTH, HEIGHT, theme.hover, { radius = 14, outline = 1.5 })
  for row = 1, #ROWS do
    for column = 1, COLUMNS do
      draw_key(character_at(open, column, row), column, row, 1, open.row == row and open.column == column)
    end
  end
  for index, command in ipairs(COMMANDS) do
    draw_key(command.label, 2 * index - 1, #ROWS + 1, 2, open.row > #ROWS and (open.column + 1) // 2 == index)
  end
  local foot =
    { x = PADDING, y = HEIGHT - PADDING - HELP_HEIGHT + 3, width = WIDTH - 2 * PADDING, height = HELP_HEIGHT }
  core.caption(HELP, foot, theme.muted, { size = 14, align = "center" })
end

--- Draws it over all else. It closes if its field is gone, or has lost the focus.
function pad_keyboard.draw()
  local open = state
  if not open or not open.has_field then return pad_keyboard.close() end
  open.has_field = false
  local width, height = gfx.size()
  local scale = math.min(0.96 * width / WIDTH, TALLEST * height / HEIGHT)
  local margin = 0.015 * height
  local y = height - margin - scale * HEIGHT
  if open.is_on_top then y = margin end
  gfx.transform({ x = (width - scale * WIDTH) / 2, y = y, scale = scale }, function()
    draw_keys(open)
  end)
end

return pad_keyboard
