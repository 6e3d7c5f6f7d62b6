-- The launcher's way to the system. src/cli/launcher/ answers it. Private.

local page = require "engine.page"

local host = {}

-- Seconds during which a second click starts nothing more.
local DOUBLE_CLICK = 1.5

local problems = {} -- those that have not been read yet
local previews = {} -- by game
local up_to_date = {} -- by game: whether its preview shows the game as it is now
local windows = {} -- by game: how many it has open
local last_start = { what = nil, time = 0 }

--- Asks for something. The answer has a `problem` if that failed.
---@param what string
---@param details? table
---@return any
function host.ask(what, details)
  local request = details or {}
  request.ask = what
  return sys.request(request)
end

--- As `host.ask`, but a failure will be shown in a dialog. Returns whether all went well.
---@param what string
---@param details? table
---@return boolean
function host.try(what, details)
  local answer = host.ask(what, details)
  if answer and answer.problem then table.insert(problems, answer.problem) end
  return not (answer and answer.problem)
end

--- Whether this was asked for a moment ago. A window takes time to open, and people click twice.
---@param what string
---@return boolean
function host.is_repeated(what)
  if last_start.what == what and timer.now() - last_start.time < DOUBLE_CLICK then return true end
  last_start = { what = what, time = timer.now() }
  return false
end

--- Notes that a game has been started.
---@param game string
function host.note_window(game)
  windows[game] = (windows[game] or 0) + 1
end

---@param game string
function host.play(game)
  if not host.is_repeated(game) and host.try("play", { game = game }) then host.note_window(game) end
end

--- In the browser, which may take a while to start.
---@param work { game?: string, course?: string }
function host.open_workshop(work)
  host.try("workshop", { work = work })
end

---@param game string
---@return boolean
function host.is_playing(game)
  return (windows[game] or 0) > 0
end

--- What is known of a game from running it, or nil. It is only run once it is `wanted`.
---@param game string
---@param wanted boolean
---@return table?
function host.preview(game, wanted)
  local latest = wanted and not up_to_date[game] and host.ask("preview", { game = game })
  if latest then
    previews[game] = latest
    up_to_date[game] = true
  end
  return previews[game]
end

--- To be called at each step. Returns true when a game has ended.
---@return boolean
function host.follow()
  local news = host.ask "news" or {}
  if news.problem then table.insert(problems, news.problem) end
  if news.ended then
    windows[news.ended] = math.max(0, (windows[news.ended] or 0) - 1)
    up_to_date[news.ended] = nil
  end
  return news.ended ~= nil
end

--- Shows the oldest problem, if there is one.
function host.draw_problem()
  local title = { fr = "Ça n'a pas marché", en = "That did not work" }
  if problems[1] and page.message(title, problems[1]) then table.remove(problems, 1) end
end

return host
