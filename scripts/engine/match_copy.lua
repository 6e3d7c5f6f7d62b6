-- Copies a match with its variants, so that a move can be tried on the copy. Private: see `Set:imagine`.
--
-- A bot makes a copy for every move that it tries, so this file is written for speed.

local getmetatable, next, setmetatable, type = getmetatable, next, setmetatable, type

local match_copy = {}

-- As `data.copy`, which checks its arguments and makes a closure at each call.
local function copy(original, copies)
  local new = {}
  copies[original] = new
  for key, item in next, original do
    if type(item) == "table" then
      new[key] = copies[item] or copy(item, copies)
    else
      new[key] = item
    end
  end
  return setmetatable(new, getmetatable(original))
end

-- A hook may write to the settings, so a copy has its own. Among copies, those that no hook is given are shared.
local function settings_for_copy(set, copies)
  if set.silent then
    if not set.active[1] then return set.settings end
    for _, group in next, set.settings.variants do
      if not group.enabled then copies[group] = group end
    end
  end
  return copy(set.settings, copies)
end

--- Returns the copy of a set's match.
---@param set table
---@param copies table # by original, the copies that are made already
---@return any
function match_copy.make(set, copies)
  local settings = settings_for_copy(set, copies)
  local silent = {
    game = set.game,
    settings = settings,
    active = {},
    waiting = set.waiting,
    random = set.random,
    silent = true,
    real_settings = set.real_settings or set.settings,
  }
  copies[set.settings] = settings
  copies[set] = setmetatable(silent, getmetatable(set))
  local match = set.subject
  if type(match) == "table" then match = copy(match, copies) end
  silent.subject = match
  for index = 1, #set.active do
    -- A variant may also keep things straight in `self`.
    local one = set.active[index]
    silent.active[index] = copies[one] or copy(one, copies)
  end
  return silent.subject
end

--- A game puts back a copy, and clears its `silent`, when a move has failed halfway. It then follows the real
--- settings again.
---@param set table
function match_copy.make_real(set)
  local match = set.subject
  local settings = set.real_settings
  local fields = type(match) == "table" and match or {}
  for key, value in next, fields do
    if rawequal(value, set.settings) then match[key] = settings end
  end
  for _, one in ipairs(set.active) do
    one.settings = settings.variants[one.name] or one.settings
  end
  set.settings = settings
  set.real_settings = nil
end

return match_copy
