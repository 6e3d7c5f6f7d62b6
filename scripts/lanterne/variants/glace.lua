-- Ice: the floor is frozen, and everything slides.

local ice = variant {
  title = { fr = "Glace", en = "Ice" },
  about = { fr = "Le sol est gelé : tout glisse.", en = "The floor is frozen: everything slides." },
  settings = { grip = { default = 0.15, min = 0.02, max = 1, title = { fr = "Adhérence", en = "Grip" } } },
}

function ice:grip(_round, grip)
  return grip * self.settings.grip
end

function ice:draw_floor(round)
  local width, height = round.map:size()
  gfx.rect(0, 0, width, height, "#bfe8ff70")
  round.map:draw "walls"
end

return ice
