-- Facile: plays anywhere, as long as that does not lose the turn.

---@param match Match
---@return Move
return function(match)
  for _ = 1, 300 do
    local move = { x = math.random() * match.board.width, y = math.random() * match.board.height }
    local kind = match:preview(move).kind
    if kind ~= "lost" and kind ~= "ignored" then return move end
  end
  return { x = match.board.width / 2, y = match.board.height / 2 }
end
