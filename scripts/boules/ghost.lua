-- Shows what a click would do: the ball, the two pieces, or why the turn would be lost.

local View = require "boules.view"
local words = require "boules.words"

local ghost = {}

local theme = ui.theme

-- The ghost must not give away a ball that the player cannot see.
local function as_seen(match)
  local seen = match
  for _, ball in ipairs(match.balls) do
    if not match:call("visible", true, ball) then
      if seen == match then seen = match:copy() end
      seen:remove_ball(ball)
    end
  end
  return seen
end

local function outline(circle, color, pixel)
  gfx.circle(circle.x, circle.y, circle.radius, gfx.fade(color, 0.3))
  gfx.circle(circle.x, circle.y, circle.radius, color, { outline = 2 * pixel })
end

--- Draws in board coordinates.
---@param match Match
---@param move Move
---@param pixel number
function ghost.draw(match, move, pixel)
  local outcome, after = as_seen(match):preview(move)
  local refused = outcome.kind == "lost" or outcome.kind == "ignored"
  local color, ball = refused and theme.bad or match:color(match.current), outcome.ball

  if ball and outcome.pieces then
    gfx.circle(ball.x, ball.y, ball.radius + pixel, gfx.fade(theme.sunken, 0.8))
  elseif ball and ball.radius > 0 then
    outline(ball, color, pixel)
  end
  for _, piece in ipairs(outcome.pieces or {}) do
    if after:call("visible", true, piece) then outline(piece, match:color(piece.owner), pixel) end
  end
  gfx.circle(move.x, move.y, 3 * pixel, color)

  if outcome.kind ~= "placed" and outcome.kind ~= "split" then
    local above = math.min(ball and ball.radius or 0, 80 * pixel) + 24 * pixel
    View.tag(
      match,
      words.reason(match, outcome),
      move.x,
      move.y > above + 20 * pixel and move.y - above or move.y + above,
      color,
      pixel
    )
  end
end

return ghost
