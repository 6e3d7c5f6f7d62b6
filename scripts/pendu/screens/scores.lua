-- The score table.

local page = require "engine.page"
local scenes = require "engine.scenes"
local scores = require "pendu.scores"

local screen = {}

local HEADINGS = { { fr = "Rang", en = "Rank" }, { fr = "Nom", en = "Name" }, { fr = "Mots", en = "Words" }, "Points" }

---@param again? string # after a win, the scene of the next word
function screen:enter(again)
  self.again, self.rows = again, {}
  for rank, player in ipairs(scores.ranking()) do
    self.rows[rank] = { rank, player.name, player.rounds, player.points }
    if again and player.latest then self.highlight = rank end
  end
end

-- The winner's own row may be far down the table, so their rank is also said above it.
function screen:summary()
  local row = self.rows[self.highlight]
  if row then
    return tr({ fr = "%s, tu es au rang %d sur %d.", en = "%s, you rank %d of %d." }):format(row[2], row[1], #self.rows)
  end
  if #self.rows == 0 then
    return { fr = "Aucun score pour l'instant. Trouve un mot !", en = "No scores yet. Go and find a word!" }
  end
  return { fr = "Chaque mot trouvé rapporte les essais restants.", en = "Each word found scores the tries left." }
end

function screen:draw(width, height)
  local options = { title = "Scores", width = 760, back_label = "Menu" }
  options.next_label = self.again and { fr = "Mot suivant", en = "Next word" } or { fr = "Jouer", en = "Play" }
  function options.back()
    scenes.go "menu"
  end
  function options.next()
    scenes.go(self.again or "board")
  end
  page.draw(width, height, options, function(room)
    ui.label(self:summary(), { color = ui.theme.muted, height = ui.phone() and 36 or 24 })
    local shares = ui.phone() == "upright" and { 1.6, 5, 1.9, 1.9 } or { 1, 5, 1.5, 1.5 }
    ui.card({}, function()
      ui.table(
        HEADINGS,
        self.rows,
        { shares = shares, left = 2, highlight = self.highlight, height = room - 80 }
      )
    end)
  end)
end

return screen
