-- Prints each time that one of the hooks which a bot may ask is called.

local telltale = variant {}

local function tell()
  print(engine.previewing() and "imagined" or "real")
end

for _, hook in ipairs { "score", "room", "allied", "winners", "bot_lead", "board_margin", "hide_secrets" } do
  telltale[hook] = tell
end

return telltale
