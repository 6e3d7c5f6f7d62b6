local lac = variant {
  title = "Lake",
  about = "A lake fills the middle of the board.",
  reasons = { lac = "Splash!" },
}

-- The lake's disc.
local function shape(match)
  return { x = match.board.width / 2, y = match.board.height / 2, radius = 100 }
end

-- Draws under the balls.
function lac:draw_background(match)
  local lake = shape(match)
  gfx.circle(lake.x, lake.y, lake.radius, "steelblue")
end

-- Returns a reason to refuse the ball, or nothing to accept it.
function lac:refuse(match, ball)
  if geom.overlaps(ball, shape(match)) then return "lac" end
end

return lac
