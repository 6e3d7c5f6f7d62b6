-- What src/contest asks of a game, through its `referee.lua`. Private.

local data = require "engine.data"
local declared = require "engine.game"

---@class Referee
---@field start fun(names?: string[]) # puts a new match on the screen; with names, one between two bots
---@field turn fun(): integer? # the side to move; nil once the match is over
---@field play_at_random fun()
---@field view fun(): any # what the side to move sees, as plain data
---@field recall fun(view: any): any # a match made from that, for a bot
---@field play fun(move: any): Text? # returns why the move loses the match, if it does
---@field finish fun(winner: integer)
---@field winner fun(): integer?
---@field draws_apart? boolean # for a built-in game: drawing changes nothing, and reads no file between two moves

local contest = {}

---@type Referee
local referee = nil
local variants_at_start = nil
local bot = nil
local bot_file = nil

local function find_referee()
  local name = declared.game.name
  referee = sys.script(name .. "/referee.lua") and require(name .. ".referee")
end

local function nil_if_empty(list)
  return list[1] and list or nil
end

---@return table
function contest.variants()
  local all = {}
  if not declared.game then sys.fail { fr = "Ce script n'a pas de variantes.", en = "This script has no variants." } end
  for name, one in pairs(declared.game.variants) do
    all[name] = { needs = nil_if_empty(one.needs), conflicts = nil_if_empty(one.conflicts), keys = nil_if_empty(data.keys(one.keys)) }
  end
  return all
end

-- Which variants are on, as a text that is easy to compare.
local function enabled_variants()
  local flags = {}
  for index, name in ipairs(declared.game.order) do
    flags[index] = tostring(declared.game.config.variants[name].enabled)
  end
  return table.concat(flags)
end

--- Returns whether the game has a referee.
---@param seed integer
---@param names? string[]
---@return boolean
function contest.start(seed, names)
  math.randomseed(seed)
  find_referee()
  variants_at_start = enabled_variants()
  if referee then referee.start(names) end
  return referee ~= nil
end

---@return boolean
function contest.draws_apart()
  find_referee()
  return referee.draws_apart == true
end

--- Returns whether the match goes on. A random click may have changed the variants, which ends it.
---@return boolean
function contest.play_at_random()
  if not referee then return enabled_variants() == variants_at_start end
  if not referee.turn() then return false end
  referee.play_at_random()
  return true
end

---@return table
function contest.turn()
  local side = referee.turn()
  return { side = side, view = side and referee.view() }
end

---@param move any
---@return string?
function contest.play(move)
  local refusal = referee.play(move)
  return refusal and tr(refusal)
end

---@param side integer
---@param why string
function contest.forfeit(side, why)
  engine.warn(why)
  local other_side = 3 - side
  referee.finish(other_side)
end

---@return integer?
function contest.winner()
  if referee.turn() then return nil end
  return referee.winner() or nil
end

-- The rest runs in a bot's own Lua state, where nothing that it changes can count.

---@param file string
function contest.prepare(file)
  find_referee()
  bot_file = file
end

-- Notes every table that a value leads to, and what it holds. The `active` variants are left out, since a variant may
-- keep notes in its `self`.
local function take_snapshot(value, path, snapshot)
  if type(value) ~= "table" or snapshot[value] then return end
  local held = {}
  snapshot[value] = { path = path, held = held, meta = getmetatable(value) }
  for key, item in next, value do
    held[key] = item
    if key ~= "active" then take_snapshot(item, path .. "." .. tostring(key), snapshot) end
  end
  take_snapshot(getmetatable(value), path, snapshot)
end

-- The path of a field that differs from the snapshot, if any. Drawing random numbers is no change.
local function first_change(snapshot)
  local changes = {}
  for value, note in pairs(snapshot) do
    if getmetatable(value) ~= note.meta then table.insert(changes, note.path) end
    for _, side in ipairs { value, note.held } do
      for key in next, side do
        local same = rawequal(rawget(value, key), note.held[key]) or key == "random"
        if not same then table.insert(changes, note.path .. "." .. tostring(key)) end
      end
    end
  end
  table.sort(changes)
  return changes[1]
end

---@param view any
---@return any
function contest.think(view)
  local match = referee.recall(view)
  local snapshot = {}
  take_snapshot(match, "match", snapshot)
  bot = bot or sys.import("the bot", bot_file)
  if type(bot) ~= "function" then
    sys.fail {
      fr = "Le fichier d'un bot doit se terminer par : return function(match) … end",
      en = "A bot's file must end with: return function(match) … end",
    }
  end
  local move = bot(match)
  local change = first_change(snapshot)
  if change then
    sys.fail(
      { fr = "Ce bot a modifié " .. change .. ".", en = "This bot changed " .. change .. "." },
      { fr = "Essaie les coups sur match:copy().", en = "Try moves on match:copy()." },
      sys.where(bot)
    )
  end
  return move
end

return contest
