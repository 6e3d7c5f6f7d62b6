-- Portals: the snake leaves by one side and comes back by the other.

local portals = variant {
  title = { fr = "Portails", en = "Portals" },
  about = { fr = "Les murs se traversent.", en = "You can go through the walls." },
}

function portals.next_cell(_, round, cell)
  return geom.vector((cell.x - 1) % round.columns + 1, (cell.y - 1) % round.rows + 1)
end

return portals
