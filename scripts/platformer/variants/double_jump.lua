-- Double jump: one more jump in the air.

local double_jump = variant {
  title = { fr = "Double saut", en = "Double jump" },
  about = { fr = "Saute encore une fois en l'air.", en = "Jump once more in the air." },
}

function double_jump:may_jump(_round, on_ground)
  local allowed = on_ground or self.state.spare
  self.state.spare = on_ground
  return allowed or false
end

return double_jump
