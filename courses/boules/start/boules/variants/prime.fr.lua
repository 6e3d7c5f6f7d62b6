local prime = variant {
  title = "Prime",
  about = "Chaque coupe rapporte 1000 points.",
}

-- Au début de la partie, personne n'a encore coupé de boule.
function prime:started()
  self.state.splits = { 0, 0, 0, 0 }
end

-- Après chaque tour.
function prime:turn_ended(match, outcome)
  -- À toi.
end

-- Renvoie le score d'un joueur.
function prime:score(match, score, joueur)
  -- À toi.
end

return prime
