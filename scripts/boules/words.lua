-- How the screens name players and outcomes.

local words = {}

local REASONS = {
  edge = { fr = "Trop près du bord", en = "Too close to the edge" },
  opponent = { fr = "Touche une boule adverse", en = "Touches an opposing ball" },
}

---@param _match Match
---@param player integer
---@return string
function words.player(_match, player)
  return tr { fr = "Joueur ", en = "Player " } .. player
end

--- Why a move is lost or ignored, or what a variant calls its own kind of move.
---@param match Match
---@param outcome Outcome
---@return string
function words.reason(match, outcome)
  local reason = outcome.reason or outcome.kind
  return tr(match.variants:reason(reason) or REASONS[reason] or reason)
end

--- A whole number, with its thousands apart.
---@param number number
---@return string
function words.number(number)
  local digits = ("%.0f"):format(number)
  local found
  repeat
    digits, found = digits:gsub("^(-?%d+)(%d%d%d)", "%1" .. tr { fr = "\u{202f}", en = "," } .. "%2")
  until found == 0
  return digits
end

--- An area, then its share of the board.
---@param match Match
---@param area number
---@return string
function words.area(match, area)
  local percent = ("%.1f"):format(100 * area / (match.board.width * match.board.height))
  return words.number(area) .. " · " .. tr { fr = percent:gsub("%.", ",") .. "\u{202f}%", en = percent .. "%" }
end

return words
