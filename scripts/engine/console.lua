-- `ask`, `engine.try` and `engine.quit`. With `io`, they are what a program written for the terminal needs.

require "engine.io"

--- Ends the game at once.
--- Example: engine.quit()
---@param status? integer
function engine.quit(status)
  if not sys.silent() then sys.quit(status or 0) end
end

--- Calls a function that may fail through no fault of the script, such as `store.save`. Returns true and its
--- result, or false and a message fit for a player.
--- Example: print((engine.try(files.read, "missing.txt"))) --> false
---@param fn function
---@param ... any
---@return boolean ok, any result
function engine.try(fn, ...)
  local ok, result = pcall(fn, ...)
  if ok then return true, result end
  return false, sys.summary(tostring(result))
end

--- Shows a question, waits for a line in the terminal or in the window, and returns it. Game time stops meanwhile.
--- Example: local name = ask { fr = "Ton nom ?", en = "Your name?" }
---@param prompt? Text
---@return string
function ask(prompt)
  if sys.silent() then return "" end
  local question = tr(prompt or "")
  if question:find "%S$" then question = question .. " " end
  sys.write(question)
  -- The first end of the input gives nil. Asking again ends the program with a message.
  return sys.ask() or sys.ask()
end
