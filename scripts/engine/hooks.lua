-- The declarations of a game's hooks. Private: see `engine.game`.

local data = require "engine.data"

local hooks = {}

local KINDS = { "notify", "decide", "change" }

--- Adds the hooks that a game or a variant declares.
---@param game Game
---@param declared? table<string, string>
function hooks.add(game, declared)
  for hook, kind in pairs(declared or {}) do
    if not data.find(KINDS, kind) then
      sys.fail({
        fr = ("Le hook %s est d'une sorte inconnue."):format(hook),
        en = ("The hook %s is of an unknown kind."):format(hook),
      }, sys.hint_among(tostring(kind), KINDS))
    end
    game.hooks[hook] = kind
  end
end

return hooks
