-- Describes for the user what a reload has changed, and what needs a restart. The merge reports each edit here.

local evidence = require "kernel.evidence"
local functions = require "kernel.functions"
local pairing = require "kernel.pairing"

---@class Changes
---@field package paired Pairs
---@field package roots table # the roots of the new rehearsal
---@field package game table # the game that it has declared
---@field package groups table[] # edits to one key of the objects of one site, such as the colour of every coin
---@field package group_of table # the same groups, by site and then by label
---@field package growths table<integer, true> # by how many items lists have grown
---@field package setbacks table[] # the whole numbers that an edit has raised, and the game had raised further
---@field package edited string[] # the names of the functions that were edited
---@field package old_code table<integer, string> # the names of the functions that no longer exist, by fingerprint
---@field package pending string[] # what needs a restart
local Changes = {}
Changes.__index = Changes

local changes = {}

local MOST_SHOWN = 4 -- edits in a notice
local MOST_PENDING = 2 -- reasons to restart in a notice
local MOST_SETBACKS = 100
local LONGEST_TEXT = 24 -- in characters
local LEAD = 6 -- bytes shown before the place where two texts differ
local ENGINE_FILE = "^@<engine>/scripts/engine/(.*)%.lua$"

-- What the engine works out from a game's declaration and from its variants.
local DERIVED = { schema = true, defaults = true, configured = true, order = true }

local kind = heap.kind

---@param paired Pairs
---@param roots table
---@return Changes
function changes.new(paired, roots)
  -- In a replay of format 1, that module returns nothing.
  local declared = roots.engine_modules["engine.game"]
  local self = {
    paired = paired,
    roots = roots,
    game = type(declared) == "table" and declared.game or {},
    groups = {},
    group_of = {},
    growths = {},
    setbacks = {},
    edited = {},
    old_code = {},
    pending = {},
  }
  return setmetatable(self, Changes)
end

local function show(value)
  if type(value) == "table" then return "{…}" end
  if type(value) ~= "string" then return kind(value) and type(value) or tostring(value) end
  local cut = utf8.len(value) and utf8.offset(value, LONGEST_TEXT + 1) or LONGEST_TEXT + 1
  if cut <= #value then value = value:sub(1, cut - 1) .. "…" end
  return '"' .. value:gsub("%c", " ") .. '"'
end

-- Two texts that only differ far in are shown from just before that place.
local function from_difference(old_value, new_value)
  local same = 0
  while same < #old_value and old_value:byte(same + 1) == new_value:byte(same + 1) do
    same = same + 1
  end
  if same < LONGEST_TEXT - LEAD then return old_value, new_value end
  local start = old_value:find("[^\128-\191]", same + 1 - LEAD) or same
  return "…" .. old_value:sub(start), "…" .. new_value:sub(start)
end

-- Whether it is a text of several lines, such as a map drawn in letters or a tune. Quoting a piece would say nothing.
local function has_lines(value)
  return type(value) == "string" and value:find "\n.-\n" ~= nil
end

local function from_to(old_value, new_value)
  -- The packed cells of a map's layer.
  local is_layer = type(new_value) == "string" and new_value:find "^cells:%x+"
  if is_layer then return tr { fr = " : redessiné", en = ": redrawn" } end
  if has_lines(new_value) then return tr { fr = " : modifié", en = ": changed" } end
  if type(old_value) == "string" and type(new_value) == "string" then
    old_value, new_value = from_difference(old_value, new_value)
  end
  return tr { fr = " : ", en = ": " } .. show(old_value) .. " → " .. show(new_value)
end

-- A key as a part of a path: `.name` or `[1]`.
local function path_part(key)
  if key == pairing.META then return "" end
  if type(key) == "string" and key:find "^[%a_\128-\255][%w_\128-\255]*$" then return "." .. key end
  return "[" .. ((key == nil or kind(key)) and "…" or show(key)) .. "]"
end

-- Whether a field is a cache. The engine's classes name theirs in `__cache`.
local function is_cache(holder, key)
  local class = debug.getmetatable(holder)
  return class ~= nil and key ~= nil and rawget(class, "__cache") == key
end

-- How the user would write `holder[key]`, or nil for the engine's own lists. If it is only reached through one of the
-- engine's modules, that module's name is the second result.
local function path_to(self, holder, key)
  local paired = self.paired
  local steps = {}
  while holder do
    local is_derived = rawequal(holder, self.game) and DERIVED[key]
    if is_derived or is_cache(holder, key) then return nil end
    if rawequal(holder, self.roots.globals) or rawequal(holder, self.roots.package.loaded) then
      return (path_part(key):gsub("^%.", "")) .. table.concat(steps)
    elseif paired.is_variable[holder] then
      local module = debug.getinfo(holder.fn, "S").source:match(ENGINE_FILE)
      if module then return module .. (steps[#steps] or ""), module end
      return holder.name .. table.concat(steps), nil
    end
    -- Only the ends of a long chain are worth showing.
    if #steps < 8 then table.insert(steps, 1, path_part(key)) end
    holder, key = paired.holder_of[holder], paired.key_of[holder]
  end
end

-- Counts an edit in its group. `detail` is only called for the edit that stands for the group.
local function note(self, holder, key, label, detail, applied)
  local site = evidence.site(holder) or holder
  self.group_of[site] = self.group_of[site] or {}
  local group = self.group_of[site][label]
  if not group then
    group = { count = 0, label = label }
    self.group_of[site][label] = group
    table.insert(self.groups, group)
  end
  if not group.detail or (applied and group.count == 0) then
    group.holder = holder
    group.key = key
    group.detail = detail()
  end
  if applied then group.count = group.count + 1 end
end

-- Notes a variant that has come or gone. Returns whether the edit was about one.
local function note_variant(self, holder, name, has_come)
  local config = rawget(self.game, "config")
  if not rawequal(holder, rawget(self.game, "variants")) then return rawequal(holder, config and config.variants) end
  local news = has_come and { fr = "nouvelle variante %s", en = "new variant %s" }
    or { fr = "variante %s retirée", en = "variant %s removed" }
  table.insert(self.edited, tr(news):format(name))
  return true
end

-- Whether an edit raises a whole number that the game had raised further, and so sets it back.
local function is_setback(old_value, new_value, live)
  local are_whole = math.type(old_value) == "integer"
    and math.type(new_value) == "integer"
    and math.type(live) == "integer"
  return are_whole and old_value < new_value and new_value < live
end

--- An entry of a table, or a variable, was edited.
---@param holder table|Variable
---@param key any
---@param old_value any
---@param new_value any
---@param applied boolean # false if the game no longer has the holder
---@param live? any # what the game had there
function Changes:value(holder, key, old_value, new_value, applied, live)
  if old_value == nil or new_value == nil then
    -- A function that comes or goes is reported with the code, and so is a module.
    if kind(old_value or new_value) == "function" or rawequal(holder, self.roots.package.loaded) then return end
    local was_variant = note_variant(self, holder, key, old_value == nil)
    if was_variant then return end
  end
  -- The id of a sound means nothing to the user, and the notes of a tune are reported where they are written.
  local is_sound = rawequal(debug.getmetatable(holder), self.roots.engine_modules["engine.sound"] or false)
  if is_sound and (key == "id" or has_lines(new_value)) then return end
  if is_setback(old_value, new_value, live) and #self.setbacks < MOST_SETBACKS then
    local rise = new_value - old_value
    table.insert(self.setbacks, { holder = holder, key = key, rise = rise, live = live, new_value = new_value })
  end
  note(self, holder, key, type(key) == "string" and key or "", function()
    if kind(new_value) or (new_value == nil and kind(old_value)) then return "" end
    if old_value == nil then return " = " .. show(new_value) end
    return from_to(old_value, new_value)
  end, applied)
end

--- The items of a list were edited.
---@param list table
---@param old_length integer
---@param new_length integer
---@param applied boolean
function Changes:list(list, old_length, new_length, applied)
  local old = self.paired.old_of[list]
  if rawget(list, "canvas_format") then
    return note(self, self.paired.holder_of[list], pairing.META, "pixels", function()
      return tr { fr = " : repeint", en = ": repainted" }
    end, applied)
  end
  if applied and kind(rawget(list, 1)) then self.growths[new_length - old_length] = true end
  if old_length == new_length then
    for index = 1, new_length do
      local old_value = rawget(old, index)
      local new_value = rawget(list, index)
      if not kind(new_value) and not evidence.same(old_value, new_value) then
        return self:value(list, index, old_value, new_value, applied)
      end
    end
  end
  note(self, list, pairing.META, "#", function()
    local lengths = tr({ fr = " : %d → %d éléments", en = ": %d → %d items" }):format(old_length, new_length)
    return old_length == new_length and "" or lengths
  end, applied)
end

--- A table was given another metatable.
---@param object table
function Changes:class(object)
  note(self, object, pairing.META, "metatable", function()
    return tr { fr = " : autre classe", en = ": another class" }
  end, true)
end

--- An edit has moved an object to a key that the game had given to another.
---@param holder table
---@param key any
function Changes:clash(holder, key)
  if #self.pending >= MOST_PENDING then return end
  local path, module = path_to(self, holder, key)
  if not path or module then return end
  self:needs_restart {
    fr = path .. " a remplacé une valeur créée en jouant",
    en = path .. " has replaced a value made during play",
  }
end

--- A table that follows a data file was edited.
---@param path string
---@param old_value any
---@param new_value any
function Changes:data(path, old_value, new_value)
  if #self.edited > MOST_SHOWN then return end
  table.insert(self.edited, kind(new_value) and path or path .. from_to(old_value, new_value))
end

---@param reason Text
function Changes:needs_restart(reason)
  table.insert(self.pending, tr(reason))
end

-- The fingerprints of the closures that the loader adds to each file.
local function added_by_loader(old_roots, new_roots)
  local hidden = {}
  for _, roots in ipairs { old_roots, new_roots } do
    for _, closure in next, roots.locals do
      hidden[heap.fingerprint(closure)] = true
    end
  end
  return hidden
end

local function name_of(described, file)
  return described.name or tr { fr = "la fonction de ", en = "the function at " } .. file .. ":" .. described.line
end

local function compare_file(self, file, old_list, new_list)
  local had = {}
  local has = {}
  local names = {}
  for _, one in ipairs(old_list) do
    had[tostring(one.name) .. one.own] = true
  end
  for _, one in ipairs(new_list) do
    has[one.whole] = true
    names[one.name or false] = true
    if not had[tostring(one.name) .. one.own] then table.insert(self.edited, name_of(one, file)) end
  end
  for _, one in ipairs(old_list) do
    if not has[one.whole] then self.old_code[one.whole] = name_of(one, file) end
    if one.name and not names[one.name] then table.insert(self.edited, one.name) end
  end
end

--- Notes the functions that were edited, added or removed.
---@param old_roots table
function Changes:compare_code(old_roots)
  local hidden = nil
  for name, source in next, self.roots.sources do
    local old_source = old_roots.sources[name]
    local file = name:sub(2)
    if old_source and old_source ~= source then
      hidden = hidden or added_by_loader(old_roots, self.roots)
      compare_file(self, file, functions.of(old_source, file, hidden), functions.of(source, file, hidden))
    end
  end
end

--- Notes which of the game's functions still run code that was edited.
---@param held function[]
function Changes:find_old_code(held)
  if not next(self.old_code) then return end
  for _, fn in ipairs(held) do
    local fingerprint = heap.fingerprint(fn)
    local name = self.old_code[fingerprint]
    self.old_code[fingerprint] = nil
    if name then
      self:needs_restart {
        fr = "ce que " .. name .. " a déjà créé ou lancé garde l'ancien code",
        en = "what " .. name .. " has already made or started keeps the old code",
      }
    end
  end
end

-- The name of what a group has edited. The `default` of a setting goes by that setting's name, as its copies do.
local function name_of_group(self, group)
  local setting = group.label == "default" and self.paired.key_of[group.holder]
  if type(setting) == "string" then return setting end
  return group.label
end

local function describe_groups(self)
  local lines = {}
  local reported = {}
  local in_module = {}
  for _, group in ipairs(self.groups) do
    local path, module = path_to(self, group.holder, group.key)
    -- A setting is copied to several tables on its way to the game, and is only reported once.
    local summary_key = path or ""
    if group.detail ~= "" then summary_key = name_of_group(self, group) .. group.detail end
    if path and group.count == 0 and not module then
      self:needs_restart { fr = path .. " n'est plus dans le jeu", en = path .. " is no longer in the game" }
    elseif path and module and in_module[module] then
      lines[in_module[module]] = module
    elseif path and group.count > 0 and not reported[summary_key] then
      table.insert(lines, path .. group.detail .. (group.count > 1 and " (×" .. group.count .. ")" or ""))
      reported[summary_key] = true
      in_module[module or false] = #lines
    end
  end
  return lines
end

-- Warns of a number that an edit raised by as much as a list grew. It counts the items, and will repeat their ids.
local function find_counters(self)
  for _, setback in ipairs(self.setbacks) do
    local path, module = path_to(self, setback.holder, setback.key)
    if path and not module and self.growths[setback.rise] then
      self:needs_restart {
        fr = ("%s recule de %d à %d"):format(path, setback.live, setback.new_value),
        en = ("%s goes back from %d to %d"):format(path, setback.live, setback.new_value),
      }
    end
  end
end

local function joined(items, most)
  local kept = {}
  local seen = {}
  local left_out = 0
  for _, item in ipairs(items) do
    if not seen[item] and #kept < most then
      table.insert(kept, item)
    elseif not seen[item] then
      left_out = left_out + 1
    end
    seen[item] = true
  end
  if left_out > 0 then table.insert(kept, tr({ fr = "et %d de plus", en = "and %d more" }):format(left_out)) end
  return table.concat(kept, tr { fr = " ; ", en = "; " })
end

--- Puts the edits into words, and drops the rehearsals. It must be called before `heap.replace` merges them away.
function Changes:describe()
  local lines = describe_groups(self)
  self.edited = table.move(self.edited, 1, #self.edited, #lines + 1, lines)
  find_counters(self)
  self.paired = nil
  self.roots = nil
  self.game = nil
  self.groups = nil
  self.group_of = nil
  self.setbacks = nil
end

--- What has changed, and what needs a restart. Either may be empty.
---@return string, string
function Changes:summary()
  return joined(self.edited, MOST_SHOWN), joined(self.pending, MOST_PENDING)
end

return changes
