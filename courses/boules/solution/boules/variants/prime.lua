local prime = variant {
  title = "Bounty",
  about = "Each split earns 1000 points.",
}

-- At the start of the match, nobody has split a ball yet.
function prime:started()
  self.state.splits = { 0, 0, 0, 0 }
end

-- After each turn.
function prime:turn_ended(match, outcome)
  if outcome.kind == "split" then self.state.splits[outcome.player] = self.state.splits[outcome.player] + 1 end
end

-- Returns a player's score.
function prime:score(match, score, player)
  return score + 1000 * self.state.splits[player]
end

return prime
