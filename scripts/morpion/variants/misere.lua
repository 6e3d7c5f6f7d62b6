-- Misère: whoever makes a line loses.

local misere = variant {
  title = "Misère",
  about = { fr = "Qui aligne trois symboles perd.", en = "Whoever makes a line of three loses." },
}

function misere:winner(match, winner)
  return match:other(winner)
end

function misere:panel(_, ui)
  ui.label(self.about, { size = 16, color = ui.theme.accent })
end

return misere
