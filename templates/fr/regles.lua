-- Les règles, à part du dessin, pour pouvoir les tester.

local regles = {}

--- Une pièce, quelque part dans la fenêtre.
---@return Circle
function regles.nouvelle_piece()
  return { x = math.random(50, 750), y = math.random(80, 550), radius = 12 }
end

--- Un nombre, ramené entre deux autres.
---@param valeur number
---@param minimum number
---@param maximum number
---@return number
function regles.borner(valeur, minimum, maximum)
  return math.max(minimum, math.min(maximum, valeur))
end

return regles
