-- `ui.dialog`: a box over the screen, which takes all input.

local core = require "engine.ui.core"
local phone = require "engine.phone"

local theme = ui.theme

-- On a phone, a dialog that is too tall scrolls under its title. Returns by how much its height is about to change.
local function fill_small_dialog(title, draw, memory, tallest)
  local heading = ui.column({}, function()
    ui.label(title, { size = 22, font = "bold" })
  end)
  local room = tallest - heading.height - theme.gap
  local shown = math.min(memory.content or 0, room)
  ui.scroll({ height = shown }, function()
    memory.content = ui.column({ gap = 10 }, draw).height
  end)
  -- A hair more, so that rounding never makes it scroll.
  memory.content = memory.content + 0.01
  return math.min(memory.content, room) - shown
end

---@class DialogOptions
---@field width? number

--- A box in the middle of the window, shown for as long as it is called. Only its widgets get input. Call it last.
--- Example:
--- ui.dialog("Quit?", function()
---   if ui.button("Yes", { primary = true }) then engine.quit() end
--- end)
---@param title Text
---@param draw function
---@param options? DialogOptions
function ui.dialog(title, draw, options)
  local left, top = gfx.to_local(0, 0)
  local right, bottom = gfx.to_local(gfx.size())
  local width = math.min(options and options.width or 520, right - left - 24)
  gfx.clear "#05071099"
  core.above(function()
    local memory = core.remember(core.next_id(), "dialog", { title = tr(title) })
    -- A dialog that takes the place of another starts from its own first choice.
    if memory.title ~= tr(title) and core.is_live() then core.give_focus(nil) end
    memory.title = tr(title)
    -- Its height is only known once it has been drawn, so the first time it is drawn out of sight.
    local y = bottom + 100
    if memory.height then y = math.max(top, (top + bottom - memory.height) // 2) end
    local growth = 0
    local rect = ui.card({ x = (left + right - width) // 2, y = y, width = width, padding = 28 }, function()
      if phone.posture then
        growth = fill_small_dialog(title, draw, memory, bottom - top - 52)
        return
      end
      ui.label(title, { size = 26, font = "bold" })
      draw()
    end)
    gfx.rect(rect.x, rect.y, rect.width, rect.height, theme.hover, { radius = theme.radius + 6, outline = 1.5 })
    memory.height = rect.height + growth
  end)
end
