local perso = variant {
  title = "Perso",
  about = "",
}

-- Some hooks, with an idea for each:
--   perso:radius(match, radius, move)     larger and larger balls, with match.turns_played
--   perso:refuse(match, ball)             half of the board each, with ball.owner and ball.x
--   perso:turn_ended(match, outcome)      balls that melt or fall, with match.balls
--   perso:next_player(match, player)      play again after a split, with match.last
--   perso:score(match, score, player)     points for the corners

return perso
