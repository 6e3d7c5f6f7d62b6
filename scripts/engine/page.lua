-- The frame that the games' screens share: a title, a column in the middle, and buttons at the foot.

local core = require "engine.ui.core"

local page = {}

local MARGIN, HEADER = 32, 76

---@class PageOptions
---@field title? Text
---@field width? number
---@field back? function
---@field back_label? Text
---@field next? function
---@field next_label? Text
---@field blocked? Text # why the player cannot go on yet

--- Draws a whole screen. `draw` fills the column, and is told its height and width. `back` and `next` each add
--- a button, which Escape and Enter press; while `blocked` is given `next` is disabled, and it shows between them.
--- Example:
--- require("engine.page").draw(800, 600, { title = "Rules", back = engine.quit }, function()
---   ui.label("The larger area wins.")
--- end)
---@param width number
---@param height number
---@param options PageOptions
---@param draw fun(height: number, width: number)
function page.draw(width, height, options, draw)
  local theme = ui.theme
  local column = math.min(options.width or 900, width - 2 * MARGIN)
  local x, foot = (width - column) // 2, height - MARGIN - theme.height
  core.is_menu = true
  gfx.clear(theme.background)
  ui.label(options.title or "", { x = x, y = MARGIN - 6, width = column, height = 56, size = 34, font = "bold" })
  ui.column({ x = x, y = MARGIN + HEADER - 8, width = column }, function()
    draw(foot - MARGIN - HEADER - 12, column)
  end)

  local blocked = options.blocked ~= nil
  if blocked then
    gfx.text(
      options.blocked,
      x + 190,
      foot + theme.height / 2,
      theme.bad,
      { size = 15, font = core.font(), width = column - 430, valign = "middle" }
    )
  end
  local back = { x = x, y = foot, width = 170, key = "escape" }
  if options.back and ui.button(options.back_label or { fr = "Retour", en = "Back" }, back) then options.back() end
  local forward = { x = x + column - 220, y = foot, width = 220, primary = true, disabled = blocked }
  if options.next and ui.button(options.next_label or { fr = "Continuer", en = "Next" }, forward) then
    options.next()
  end
end

--- A screen of rules side by side, each a `title` and a `text` under what `picture` draws, and a note below.
--- Example:
--- local rules = { { title = "Place", text = "Click." }, { title = "Win", text = "Be larger." } }
--- require("engine.page").rules(800, 600, { rules = rules, back = engine.quit }, function(_, rect)
---   gfx.circle(rect.x + 50, rect.y + 50, 50)
--- end)
---@param width number
---@param height number
---@param options { rules: { title: Text, text: Text }[], note?: Text, back: function }
---@param picture fun(rule: table, rect: table)
function page.rules(width, height, options, picture)
  local frame = { title = { fr = "Règles", en = "Rules" }, width = 1030, back = options.back }
  page.draw(width, height, frame, function(room)
    local card = math.min(470, room - (options.note and 32 or 0))
    ui.row(#options.rules, function()
      for _, rule in ipairs(options.rules) do
        ui.card({ height = card }, function()
          picture(rule, ui.space(math.max(0, card - 230)))
          ui.label(rule.title, { size = 24, font = "bold", color = ui.theme.accent })
          ui.label(rule.text)
        end)
      end
    end)
    if options.note then ui.label(options.note, { size = 16, color = ui.theme.muted }) end
  end)
end

--- A dialog with a text and one button. Returns true once it is dismissed.
--- Example: if require("engine.page").message("Saved", "See you soon.") then print("closed") end
---@param title Text
---@param message Text
---@return boolean
function page.message(title, message)
  local dismissed = false
  ui.dialog(title, function()
    ui.label(message)
    ui.space(4)
    dismissed = ui.button("OK", { primary = true, key = "escape" })
  end, { width = 600 })
  return dismissed
end

--- A dialog that asks before something is lost. Returns true for `action`, false for Cancel, and nil until then.
--- Example: if require("engine.page").confirm("Delete?", "It cannot be undone.", "Delete") then print("gone") end
---@param title Text
---@param message Text
---@param action Text
---@return boolean?
function page.confirm(title, message, action)
  local answer = nil
  ui.dialog(title, function()
    ui.label(message)
    ui.space(4)
    ui.row(2, function()
      if ui.button({ fr = "Annuler", en = "Cancel" }, { focus = true, key = "escape" }) then answer = false end
      if ui.button(action, { color = ui.theme.bad }) then answer = true end
    end)
  end)
  return answer
end

return page
