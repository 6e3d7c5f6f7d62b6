-- Stored values, a log that grows and is read back, and a file that stays open.
local best = store.load "NAME" or { score = NUMBER, bonus = SETTING }
local open, last = nil, ""

return {
  retune = function(value)
    best.bonus = value
  end,
  key = function(key)
    best.score = store.list()[1] and (store.load "NAME" or best).score + math.random(9) or 1
    store.save("NAME", best)
    local log <close> = assert(io.open("NAME.log", "a"))
    log:write(key, " ", best.score, "\n"):flush()
    for line in io.lines "NAME.log" do
      last = line
    end
  end,
  click = function(x)
    open = open or assert(io.open("NAME.txt", "w+"))
    open:write(x, ";"):seek("set", math.random(0, 2))
    last = open:read "a"
  end,
  draw = function(y)
    gfx.text(best.score .. last .. best.bonus, 0, y)
  end,
}
