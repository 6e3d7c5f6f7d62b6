-- For the Morpion course: the pupil answers their own obtenir_position.

local regles = require "morpion.regles"

local position = regles.obtenir_position()
local shown = tostring(position)
if type(position) == "table" then
  local items = {}
  for index, item in ipairs(position) do
    items[index] = type(item) == "string" and '"' .. item .. '"' or tostring(item)
  end
  shown = "{" .. table.concat(items, ", ") .. "}"
end
print(tr { fr = "obtenir_position() renvoie ", en = "obtenir_position() returns " } .. shown)
