-- Keys that come and go while garbage is made, and a list with holes.
local names, holes, sum = {}, {}, 0

return {
  update = function()
    for _ = 1, NUMBER do
      names[("name "):rep(math.random(12)) .. math.random(9)] = math.random(2) == 1 and { ("x"):rep(500) } or nil
      holes[math.random(24)] = math.random(3) > 1 or nil
    end
    for name in pairs(names) do
      sum = (sum * 31 + #name) % 1000003
    end
    sum = sum + #holes
  end,
  draw = function(y)
    gfx.text(sum, 0, y)
  end,
}
