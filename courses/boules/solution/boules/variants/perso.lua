local perso = variant {
  title = "Melting",
  about = "The balls shrink.",
}

function perso:turn_ended(match)
  for _, ball in ipairs(match.balls) do
    ball.radius = ball.radius * 0.95
  end
end

return perso
