-- Renvoie deux fois n.
function double(n)
  -- À toi.
end
