-- Errors that stop the game, errors that are caught, and questions.
local count, answer = 0, ""

return {
  key = function(key)
    count = count + 1
    answer = select(2, pcall(gfx.circle, key))
    if count % 5 == 0 then error("trouble " .. count) end
    if count % 7 == 0 then answer = ask "Well?" .. tostring {} end
  end,
  draw = function(y)
    gfx.text(answer .. NUMBER, 0, y)
  end,
}
