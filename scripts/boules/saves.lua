-- Matches kept in the data folder.

local Match = require "boules.match"

local saves = {}

local VERSION = 1
local PREFIX = "match-"

---@class Save
---@field name string
---@field date integer
---@field match? Match
---@field problem? string # why it cannot be loaded

local function unused_name()
  local taken, stem = {}, PREFIX .. os.date "%Y-%m-%d-%H%M%S"
  for _, name in ipairs(store.list()) do
    taken[name] = true
  end
  local name, number = stem, 1
  while taken[name] do
    number = number + 1
    name = stem .. "-" .. number
  end
  return name
end

--- Saves a match, over its earlier save if `name` is given. Raises an error if it cannot.
---@param match Match
---@param name? string
---@return string name
function saves.write(match, name)
  name = name or unused_name()
  store.save(name, { version = VERSION, date = os.time(), match = match:save() })
  return name
end

local function is_whole(match)
  for player = 1, match.players do
    assert(math.type(match.turns_left[player]) and match.seats[player] and gfx.fade(match:color(player), 1))
  end
  for _, ball in ipairs(match.balls) do
    assert(math.type(ball.id) and math.type(ball.owner) and ball.radius and geom.margin(ball, match.board))
  end
  return match.seats[match.current] and match.turns_played >= 0 and match.board.width > 0 and match.board.height > 0
end

local function open(name)
  local saved = store.load(name)
  local version = type(saved) == "table" and saved.version
  if math.type(version) and version > VERSION then
    error(
      tr {
        fr = "Cette partie vient d'une version plus récente du jeu.",
        en = "This match comes from a newer version of the game.",
      },
      0
    )
  end
  local match = version == VERSION
    and type(saved.match) == "table"
    and math.type(saved.date) == "integer"
    and Match.load(saved.match)
  local checked, whole = pcall(is_whole, match)
  if not (checked and whole and pcall(os.date, "%c", saved.date)) then
    error(tr { fr = "Cette partie est abîmée.", en = "This match is damaged." }, 0)
  end
  return { name = name, date = saved.date, match = match }
end

--- Every save, the latest first, and the unreadable ones last.
---@return Save[]
function saves.list()
  local list = {}
  for _, name in ipairs(store.list()) do
    if name:sub(1, #PREFIX) == PREFIX then
      local ok, save = engine.try(open, name)
      table.insert(list, ok and save or { name = name, date = math.mininteger, problem = save })
    end
  end
  table.sort(list, function(a, b)
    return a.date > b.date or a.date == b.date and a.name > b.name
  end)
  return list
end

return saves
