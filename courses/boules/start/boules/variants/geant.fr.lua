local geant = variant {
  title = "Géant",
  about = "Les boules sont plus grosses.",
  settings = { factor = { default = 2, min = 1, max = 5 } },
}

-- Renvoie le rayon de la boule à poser.
function geant:radius(match, rayon)
  -- À toi.
end

return geant
