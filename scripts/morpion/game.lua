-- What Morpion is made of: its settings, and the hooks through which variants change it.

---@type any
local PLAYER = { kind = "change", choices = { "X", "O" } }

return engine.game {
  name = "morpion",
  title = { fr = "Morpion", en = "Noughts and Crosses" },
  window = { width = 1100, height = 720 },
  settings = {
    delay = {
      default = 0.5,
      min = 0,
      max = 5,
      order = 1,
      title = { fr = "Attente de l'ordinateur (secondes)", en = "The computer's delay (seconds)" },
    },
    keypad = {
      default = false,
      order = 2,
      title = { fr = "Pavé numérique : 7 8 9 en haut", en = "Keypad: 7 8 9 at the top" },
    },
  },
  -- docs/morpion.md says when each is called.
  hooks = {
    started = "notify",
    turn_started = "notify",
    refuse = "decide",
    turn_ended = "notify",
    winner = PLAYER,
    next_player = PLAYER,
    tick = "notify",
    key = "notify",
    draw_background = "notify",
    draw_board = "notify",
    panel = "notify",
  },
}
