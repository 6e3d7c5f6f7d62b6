-- Looks for a disc among the others that a pupil may have added.

local discs = {}

local function gap(disc, wanted)
  return math.abs(disc.x - wanted.x) + math.abs(disc.y - wanted.y) + 10 * math.abs(disc.radius - wanted.radius)
end

--- The one that is most like the wanted one, or nil if there is none at all.
---@param all { x: number, y: number, radius: number }[]
---@param wanted { x: number, y: number, radius: number }
---@return table?
function discs.nearest(all, wanted)
  local best = nil
  for _, disc in ipairs(all) do
    if not best or gap(disc, wanted) < gap(best, wanted) then best = disc end
  end
  return best
end

return discs
