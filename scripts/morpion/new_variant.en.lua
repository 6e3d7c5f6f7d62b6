-- Your variant of Morpion.
-- Save this file while you play: the game changes at once.
-- Lines that start with two dashes are comments. Lua skips them.

local mine = variant {
  title = "{title}",
  about = "The centre is closed at first.",
  -- These appear on the Settings screen.
  settings = { moves = { default = 2, min = 0, max = 8 } },
  -- What the player reads when you refuse a cell.
  reasons = { closed = "Not the centre, not yet!" },
}

-- Each function below is a hook: the game calls it at the right moment.
-- The computer tries its moves through your hooks,
-- so it follows your rules too.

-- Refuses a cell. position[1] is its row and position[2] its column.
-- Try closing another, and save.
function mine:refuse(match, position)
  if match.turns_played >= self.settings.moves then return end
  if position[1] == 2 and position[2] == 2 then return "closed" end
end

-- Draws under the marks, on a board of 300 by 300.
-- Try another colour, such as "pink".
function mine:draw_background(match)
  if match.turns_played >= self.settings.moves then return end
  gfx.rect(120, 144, 60, 12, "tomato", { radius = 6 })
end

-- More ideas.
-- Remove the two dashes at the start of each line of one to switch it on.

-- function mine:turn_ended(match, position)
--   -- Two opposite corners win.
--   local plateau = match.plateau
--   local player = match.current
--   if plateau[1][1] == player and plateau[3][3] == player then
--     match:finish(player)
--   end
-- end

-- function mine:panel(match, ui)
--   ui.label("Moves: " .. match.turns_played)
-- end

-- The other hooks: started, turn_started, winner, next_player, tick, key,
-- draw_board.
-- docs/morpion.md describes them all.
-- self.state is your memory during the match.

return mine
