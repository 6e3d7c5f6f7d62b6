local scores = { 12, 5, 20, 8, 17, 3 }

-- Returns the largest number of a list that is not empty.
function maximum(numbers)
  local best = numbers[1]
  for _, number in ipairs(numbers) do
    if number > best then best = number end
  end
  return best
end

function draw()
  for i, score in ipairs(scores) do -- like enumerate in Python
    local color = "steelblue"
    if score == maximum(scores) then color = "gold" end
    gfx.rect(100 * i + 10, 550 - 20 * score, 80, 20 * score, color)
  end
end
