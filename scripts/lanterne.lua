-- Lanterne: light every brazier of a dark crypt before your oil runs out. For one player or two.
--
-- Its files are in lanterne/, and room.lua is the one to read first. The rooms are Tiled maps, in assets/lanterne/.

local arcade = require "engine.arcade"
local game = require "lanterne.game"
local music = require "lanterne.music"
local room = require "lanterne.room"
local view = require "lanterne.view"

local rules = { update = room.update, draw = view.draw }

rules.tagline = {
  fr = "Les flèches pour marcher, Espace pour un éclair.",
  en = "The arrows to walk, Space to flash.",
}

function rules.start(round)
  round.players = 1
  room.enter(round, game.config.first_room)
end

music.start()

function init()
  arcade.play(game, rules)
end
