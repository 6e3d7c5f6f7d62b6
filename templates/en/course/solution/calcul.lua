-- Returns twice n.
function double(n)
  return 2 * n
end
