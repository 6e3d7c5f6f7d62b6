-- Returns twice n.
function double(n)
  -- Your turn.
end
