-- One page for each variant that has something to ask before the match, then the match itself.

local Match = require "boules.match"
local game = require "boules.game"
local page = require "engine.page"
local scenes = require "engine.scenes"

local screen = {}

local function asking()
  local names = {}
  for _, name in ipairs(game.order) do
    if game.config.variants[name].enabled and game.variants[name].setup then table.insert(names, name) end
  end
  return names
end

local function turn_page(self, step)
  self.page, self.blocked = self.page + step, nil
  if self.page < 1 then scenes.go "players" end
  if self.page > #asking() then scenes.go("board", Match.new(game.config, self.seats)) end
end

---@param seats Seat[]
function screen:enter(seats)
  self.seats, self.page, self.variants = seats, 0, game:start(nil)
  turn_page(self, 1)
end

function screen:reloaded()
  self.variants = game:start(nil)
end

function screen:draw(width, height)
  local name = asking()[self.page]
  if not name then return turn_page(self, 0) end
  local options = {
    title = game.variants[name].title,
    width = 1030,
    blocked = self.blocked,
    back = function()
      turn_page(self, -1)
    end,
    next = function()
      turn_page(self, 1)
    end,
  }
  page.draw(width, height, options, function(room)
    self.blocked = self.variants:call_one(name, "setup", game.config.variants[name], room, self.seats)
  end)
end

return screen
