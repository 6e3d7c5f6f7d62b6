-- Plays the pupil's deviner_mot, for two exercises.

local game = play()
local regles = game:module "pendu.regles"

local UNREAD = { fr = "Les saisies que la partie n'a pas lues :", en = "The lines that the round did not read:" }

--- Returns its result, and what it printed. Commas part the entries.
---@param word string
---@param entries string
---@return any, string
return function(word, entries)
  game:status()
  game:printed()
  game:answer(table.unpack(text.split(entries, ",")))
  local found = regles.deviner_mot(word)
  expect(select(2, game:status()), 0, UNREAD)
  return found, game:printed()
end
