-- A move anywhere on the board.
local function at_random(match)
  return { x = math.random() * match.board.width, y = math.random() * match.board.height }
end

-- Is given a copy of the match, and returns the move to play.
local function choose(match)
  -- Your turn.
end

-- For as long as choose returns nothing, the bot plays at random.
return function(match)
  return choose(match) or at_random(match)
end
