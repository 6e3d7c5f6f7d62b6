local geant = variant {
  title = "Giant",
  about = "The balls are larger.",
  settings = { factor = { default = 2, min = 1, max = 5 } },
}

-- Returns the radius of the ball to place.
function geant:radius(match, radius)
  -- Your turn.
end

return geant
