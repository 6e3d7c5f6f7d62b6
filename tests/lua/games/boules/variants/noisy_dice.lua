-- Rolls each radius, with every kind of effect that a preview must not have.

local noisy_dice = variant {}

function noisy_dice:radius()
  print "rolled"
  audio.play "pop"
  timer.after(0, function()
    print "timer"
  end)
  self.state.rolls = (self.state.rolls or 0) + 1
  return math.random(10, 90)
end

return noisy_dice
