-- What `engine` alone shows. Each argument is `section:path`, and printing its number starts that game. Private.

local page = require "engine.page"
local scenes = require "engine.scenes"

local theme = ui.theme

local SECTIONS = {
  { name = "here", columns = 3, title = { fr = "Dans ce dossier", en = "In this folder" } },
  { name = "built_in", columns = 3, title = { fr = "Jeux", en = "Games" } },
  { name = "example", columns = 4, title = { fr = "Exemples", en = "Examples" } },
}

local games = { here = {}, built_in = {}, example = {} }
for number, word in ipairs(arg) do
  local section, path = word:match "^(.-):(.*)$"
  local example = section == "built_in" and path:match "^examples/(.*)%.lua$"
  local name = example or section == "here" and path or text.upper(path:sub(1, 1)) .. path:sub(2, -5)
  table.insert(games[example and "example" or section], { number = number, name = name, path = path })
end

local screen = {}

local function draw_section(self, section, is_first)
  ui.label(section.title, { size = 20, font = "bold", color = theme.accent, height = 34 })
  ui.row(section.columns, function()
    for index, game in ipairs(games[section.name]) do
      local size = section.name == "built_in" and 22 or 17
      if ui.button(game.name, { size = size, height = 2.6 * size, focus = is_first and index == 1 }) then
        self.command = "engine play " .. game.path
        print(game.number)
      end
    end
  end)
end

function screen:draw(width, height)
  local options = { title = { fr = "À quoi joue-t-on ?", en = "What shall we play?" }, back = engine.quit }
  options.back_label = { fr = "Quitter", en = "Quit" }
  page.draw(width, height, options, function(room)
    ui.scroll({ height = room - 28 }, function()
      for index, section in ipairs(SECTIONS) do
        if games[section.name][1] then draw_section(self, section, index == (games.here[1] and 1 or 2)) end
      end
    end)
    local started = self.command and tr { fr = "Lancé : ", en = "Started: " } .. self.command
    local advice =
      { fr = "Pour créer ton jeu : engine new mon_jeu", en = "To make a game of your own: engine new my_game" }
    ui.label(
      started or advice,
      { size = 15, font = "mono", color = started and theme.good or theme.muted, height = 22 }
    )
  end)
end

scenes.add("launcher", screen)
scenes.fit(900, 680)

function init()
  engine.resize(900, 680)
  scenes.go "launcher"
end
