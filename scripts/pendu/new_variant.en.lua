-- Your variant of Hangman.
-- Save this file while you play: the game changes at once.
-- Lines that start with two dashes are comments. Lua skips them.

local mine = variant {
  title = "{title}",
  about = "One letter is given at the start.",
  -- These appear on the Settings screen.
  settings = {
    letter = { default = "E", choices = { "A", "E", "I", "O", "U" } },
  },
}

-- Each function below is a hook: the game calls it at the right moment.

-- A new word starts.
-- Try adding `round:reveal("S")`, then play the next word.
function mine:started(round)
  round:reveal(self.settings.letter)
end

-- What the player reads under the keyboard. Change the text, and save.
function mine:notes(round, notes)
  table.insert(notes, "Free letter: " .. self.settings.letter)
end

-- More ideas.
-- Remove the two dashes at the start of each line of one to switch it on.

-- function mine:choose(regles)
--   local words = { "dragon", "wizard", "unicorn" }
--   return words[math.random(#words)]
-- end

-- function mine:guessed(round, try)
--   -- A wrong vowel costs double.
--   if try.kind == "wrong" and try.letter:find("[AEIOU]") then
--     round:penalize()
--   end
-- end

-- function mine:draw_picture(round)
--   gfx.circle(366, 56, 25, "pink")
-- end

-- The other hooks: intercept, ended, tick, reloaded, panel.
-- docs/pendu.md describes them all.

return mine
