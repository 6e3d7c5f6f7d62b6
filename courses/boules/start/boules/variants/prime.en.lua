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
  -- Your turn.
end

-- Returns a player's score.
function prime:score(match, score, player)
  -- Your turn.
end

return prime
