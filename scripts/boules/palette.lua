-- The players' colours. They are Okabe and Ito's, which colour-blind people can tell apart.

---@type { color: Color, name: Text }[]
return {
  { color = "#e69f00", name = { fr = "Orange", en = "Orange" } },
  { color = "#56b4e9", name = { fr = "Ciel", en = "Sky" } },
  { color = "#009e73", name = { fr = "Vert", en = "Green" } },
  { color = "#cc79a7", name = { fr = "Rose", en = "Pink" } },
  { color = "#f0e442", name = { fr = "Jaune", en = "Yellow" } },
  { color = "#0072b2", name = { fr = "Bleu", en = "Blue" } },
  { color = "#d55e00", name = { fr = "Rouge", en = "Red" } },
}
