-- Reads scores.txt, where regles.score writes.

local scores = {}

---@class Standing
---@field name string
---@field rounds integer
---@field points number # of all those rounds
---@field latest? boolean # whether the file's last score is this player's

--- Each player's total, the best first. A line that is not name;points is passed over, with a warning.
---@return Standing[]
function scores.ranking()
  local file = io.open "scores.txt"
  if not file then return {} end
  local ranking, by_name, latest, wrong = {}, {}, nil, nil
  for line in file:lines() do
    local name, points = line:match "^(.*);%s*(%d+)%s*$"
    if name then
      name = name:gsub("^'([=+@-])", "%1") -- that apostrophe is only there for spreadsheets
      local key = text.upper(name)
      if not by_name[key] then
        by_name[key] = { name = name, rounds = 0, points = 0 }
        table.insert(ranking, by_name[key])
      end
      latest = by_name[key]
      latest.rounds, latest.points = latest.rounds + 1, latest.points + tonumber(points)
    elseif line:find "%S" and not wrong then
      wrong = text.sub(line, 1, 40)
    end
  end
  file:close()
  if wrong then
    engine.warn {
      fr = "scores.txt : seules les lignes nom;points comptent, pas « " .. wrong .. " ».",
      en = 'scores.txt: only lines of name;points count, not "' .. wrong .. '".',
    }
  end
  if latest then latest.latest = true end
  table.sort(ranking, function(a, b)
    if a.points ~= b.points then return a.points > b.points end
    if a.rounds ~= b.rounds then return a.rounds < b.rounds end
    return a.name < b.name
  end)
  return ranking
end

return scores
