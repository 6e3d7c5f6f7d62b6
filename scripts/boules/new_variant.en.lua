-- Your variant of Boules.
-- Save this file while you play: the game changes at once.
-- Lines that start with two dashes are comments. Lua skips them.

local mine = variant {
  title = "{title}",
  about = "Balls are larger near the centre.",
  -- These appear on the Settings screen.
  settings = { bonus = { default = 30, min = 0, max = 100 } },
  -- What the player reads when you refuse a ball.
  reasons = { corner = "Not in a corner!" },
}

-- Each function below is a hook: the game calls it at the right moment.

-- The radius of the ball about to be placed.
-- Try `return radius / 2`, and save.
function mine:radius(match, radius, move)
  local board = match.board
  local centre = { x = board.width / 2, y = board.height / 2 }
  local gap = geom.gap({ x = move.x, y = move.y }, centre)
  if gap < 150 then return radius + self.settings.bonus end
  return radius
end

-- Draws under the balls. Try another colour, such as "pink".
function mine:draw_background(match)
  local x, y = match.board.width / 2, match.board.height / 2
  gfx.circle(x, y, 150, "gold", { outline = 2 })
end

-- More ideas.
-- Remove the two dashes at the start of each line of one to switch it on.

-- function mine:refuse(match, ball)
--   if ball.x < 150 and ball.y < 150 then return "corner" end
-- end

-- function mine:turn_ended(match, outcome)
--   -- self.state is your memory during the match.
--   if outcome.kind == "split" then
--     self.state.splits = (self.state.splits or 0) + 1
--   end
-- end

-- function mine:panel(match, ui)
--   ui.label("Splits: " .. (self.state.splits or 0))
-- end

-- The other hooks: started, turn_started, intercept, check, next_player,
-- score, allied, winners, room, tick, key, wheel, draw_board, visible…
-- docs/variants.md describes them all.

return mine
