-- Thème: the word belongs to a theme, and the player is told which.

local data = require "engine.data"
local dictionary = require "pendu.dictionary"
local game = require "pendu.game"

local THEMES = { "animaux", "cuisine", "ecole", "nature", "sport" }
local LABELS = {
  random = { fr = "Hasard", en = "Any" },
  animaux = { fr = "Animaux", en = "Animals" },
  cuisine = { fr = "Cuisine", en = "Food" },
  ecole = { fr = "École", en = "School" },
  nature = "Nature",
  sport = "Sport",
}

local theme = variant {
  title = { fr = "Thème", en = "Theme" },
  about = { fr = "Tu sais de quoi parle le mot.", en = "You know what the word is about." },
  settings = {
    name = {
      default = "random",
      choices = { "random", table.unpack(THEMES) },
      labels = LABELS,
      title = { fr = "Les mots parlent de", en = "The words are about" },
    },
  },
}

-- In the language of the built-in list that was chosen, or else in the player's.
local function list_of(name)
  local lang = game.config.dictionary:match "^assets/words/(%a%a)%.txt$"
  if lang ~= "fr" and lang ~= "en" then lang = engine.lang end
  return "assets/words/themes/" .. name .. "." .. lang .. ".txt"
end

function theme:choose(regles)
  local name = self.settings.name
  if name == "random" then name = THEMES[math.random(#THEMES)] end
  return regles.choix_mot(list_of(name))
end

-- The theme is looked up from the word, since a second player may have typed it.
function theme:started(round)
  for _, name in ipairs(THEMES) do
    if data.find(dictionary.load(list_of(name)), round.word) then self.state.name = name end
  end
end

function theme:notes(_round, notes)
  if self.state.name then
    table.insert(notes, tr { fr = "Thème : ", en = "Theme: " } .. tr(LABELS[self.state.name]))
  end
end

return theme
