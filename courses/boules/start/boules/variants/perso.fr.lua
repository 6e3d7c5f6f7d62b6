local perso = variant {
  title = "Perso",
  about = "",
}

-- Quelques hooks, et une idée pour chacun :
--   perso:radius(match, radius, move)     des boules de plus en plus grosses, avec match.turns_played
--   perso:refuse(match, ball)             chacun sa moitié du plateau, avec ball.owner et ball.x
--   perso:turn_ended(match, outcome)      des boules qui fondent ou qui tombent, avec match.balls
--   perso:next_player(match, player)      rejouer après une coupe, avec match.last
--   perso:score(match, score, player)     des points pour les coins

return perso
