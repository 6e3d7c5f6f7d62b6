-- A move anywhere on the board.
local function at_random(match)
  return { x = math.random() * match.board.width, y = math.random() * match.board.height }
end

-- Is given a copy of the match, and returns the move to play.
return function(match)
  -- Your turn.
  return at_random(match)
end
