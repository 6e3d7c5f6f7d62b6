-- Lanterne's settings, and the hooks that its variants may use. Each hook is given the round first.

return engine.game {
  name = "lanterne",
  title = { fr = "Lanterne", en = "Lantern" },
  window = { width = 1100, height = 720, pixel_art = true },
  settings = {
    oil = { default = 45, min = 10, max = 300, title = { fr = "Secondes d'huile", en = "Seconds of oil" } },
    shade_speed = { default = 30, min = 0, max = 90, title = { fr = "Vitesse des ombres", en = "Speed of the shades" } },
    first_room = { default = 1, min = 1, max = 3, title = { fr = "Première salle", en = "First room" } },
  },
  hooks = {
    grip = { kind = "change", min = 0 }, -- grip(round, grip): how quickly keepers and loose things change speed
    stepped = "notify", -- stepped(round, dt)
    banished = "notify", -- banished(round, shade)
    lights = { kind = "change", type = "table" }, -- lights(round, lights): a list of { x, y, radius, color }
    draw_floor = "notify", -- draw_floor(round): under everything, in the map's pixels
    draw_glow = "notify", -- draw_glow(round): over the darkness
  },
}
