-- A move anywhere on the board.
local function at_random(match)
  return { x = math.random() * match.board.width, y = math.random() * match.board.height }
end

-- Is given a copy of the match, and returns the move to play.
local function choose(match)
  local me, best, most = match.current, nil, -math.huge
  for _ = 1, 100 do
    local move, trial = at_random(match), match:copy()
    trial:play(move)
    local lead = trial:score(me) - trial:score(3 - me)
    if lead > most then
      best, most = move, lead
    end
  end
  return best
end

-- For as long as choose returns nothing, the bot plays at random.
return function(match)
  return choose(match) or at_random(match)
end
