-- The launcher's dialogs. Each function returns one that draws it, and that returns true once it is closed. Private.

local host = require "engine.launcher.host"
local page = require "engine.page"

local dialogs = {}

local theme = ui.theme

local LONGEST_NAME = 40
local CANCEL = { fr = "Annuler", en = "Cancel" }

local function draw_ready(title, file)
  local message = tr {
    fr = "Le jeu se lance. Voici ton fichier :\n\n%s\n\nS'il ne s'ouvre pas tout seul, ouvre-le avec un éditeur de texte. Modifie-le et enregistre : le jeu change aussitôt.",
    en = "The game is starting. Here is your file:\n\n%s\n\nIf it does not open by itself, open it in a text editor. Edit it and save: the game changes at once.",
  }
  return page.message(title, message:format(file))
end

-- Asks for a name until `form.create` takes it, then says where the file is.
local function naming(form)
  local name, answer = "", {}

  local function draw_form()
    local cancelled = false
    ui.dialog(form.title, function()
      local typed, entered = ui.field(name, { hint = form.hint, focus = true, max = LONGEST_NAME })
      if typed ~= name then
        name, answer = typed, {}
      end
      ui.label(form.place, { size = 15, color = theme.muted })
      if answer.problem then ui.label(answer.problem, { size = 16, color = theme.bad }) end
      local is_empty = text.trim(name) == ""
      ui.row(2, function()
        cancelled = ui.button(CANCEL, { key = "escape" })
        local pressed = ui.button({ fr = "Créer", en = "Create" }, { primary = true, disabled = is_empty })
        if (pressed or entered) and not is_empty then answer = form.create(name) end
      end)
    end, { width = 600 })
    return cancelled
  end

  return function()
    if answer.file then return draw_ready(form.ready, answer.file) end
    return draw_form()
  end
end

--- `from` is the built-in game or example to copy, if any. `created` is called once the files are there.
---@param folder string
---@param from? string
---@param created function
---@return fun(): boolean
function dialogs.new_game(folder, from, created)
  return naming {
    title = from and { fr = "Ta copie de l'exemple", en = "Your copy of the example" }
      or { fr = "Nouveau jeu", en = "New game" },
    hint = { fr = "Le nom de ton jeu", en = "The name of your game" },
    place = tr { fr = "Il aura son dossier dans :\n", en = "It will have its own folder in:\n" } .. folder,
    ready = { fr = "Ton jeu est prêt", en = "Your game is ready" },
    create = function(name)
      local answer = host.ask("new_game", { name = name, from = from })
      if answer.file then created(answer.game) end
      return answer
    end,
  }
end

---@param game { path: string, folder: string }
---@param title string
---@param created function
---@return fun(): boolean
function dialogs.new_variant(game, title, created)
  return naming {
    title = tr { fr = "Nouvelle variante : ", en = "New variant: " } .. title,
    hint = { fr = "Le nom de ta variante", en = "The name of your variant" },
    place = tr { fr = "Elle ira avec les fichiers du jeu, sous :\n", en = "It will go with the game's files, under:\n" }
      .. game.folder,
    ready = { fr = "Ta variante est prête", en = "Your variant is ready" },
    create = function(name)
      local answer = host.ask("new_variant", { name = name, game = game.path })
      if answer.file then created(answer.game) end
      return answer
    end,
  }
end

--- Opens one of a game's files in the editor. If there is only one, it needs no dialog.
---@param game { path: string, folder: string }
---@return (fun(): boolean)?
function dialogs.edit(game)
  local own = host.ask("files", { game = game.path })
  if #own == 1 then
    if not host.is_repeated("edit " .. game.path) then host.demand("edit", { file = own[1].path }) end
    return nil
  end
  local names, selected = {}, 1
  for index, file in ipairs(own) do
    names[index] = file.name
  end
  return function()
    local closed = false
    ui.dialog({ fr = "Quel fichier modifier ?", en = "Which file to edit?" }, function()
      ui.label(game.folder, { size = 15, color = theme.muted })
      local chosen, confirmed = ui.list(names, selected, { height = math.min(#names, 8) * 42, focus = true })
      selected = chosen or selected
      ui.row(2, function()
        closed = ui.button(CANCEL, { key = "escape" })
        if ui.button({ fr = "Ouvrir", en = "Open" }, { primary = true, disabled = #own == 0 }) or confirmed then
          host.demand("edit", { file = own[selected].path })
          closed = true
        end
      end)
    end, { width = 600 })
    return closed
  end
end

return dialogs
