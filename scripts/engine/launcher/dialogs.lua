-- The launcher's dialogs. Each function returns one that draws it, and that returns true once it is closed. Private.

local common = require "engine.common"
local host = require "engine.launcher.host"

local dialogs = {}

local theme = ui.theme

local LONGEST_NAME = 40
local MOST_LINES = 8 -- of a list, before it scrolls
local LINE_HEIGHT = 42
local OPEN = { fr = "Ouvrir", en = "Open" }
local CANCEL = { fr = "Annuler", en = "Cancel" }
local IN_WORKSHOP = { fr = "Ouvrir dans l'atelier", en = "Open in the workshop" }

local function draw_ready(title, made)
  local message = tr {
    fr = "Le jeu se lance. Voici ton fichier :\n\n%s\n\nS'il ne s'ouvre pas tout seul, ouvre-le avec un éditeur de texte. Modifie-le et enregistre : le jeu change aussitôt.",
    en = "The game is starting. Here is your file:\n\n%s\n\nIf it does not open by itself, open it in a text editor. Edit it and save: the game changes at once.",
  }
  local closed = false
  ui.dialog(title, function()
    ui.label(message:format(made.file))
    ui.space(4)
    ui.row(2, function()
      closed = ui.button("OK", { primary = true, key = "escape" })
      if ui.button(IN_WORKSHOP) then
        host.open_workshop { game = made.game }
        closed = true
      end
    end)
  end, { width = 600 })
  return closed
end

-- Asks for a name until `form.create` takes it. Then it says where the file is, if it has a `ready` title for that.
local function naming(form)
  local name = ""
  local answer = {}

  local function draw_form()
    local cancelled = false
    ui.dialog(form.title, function()
      local typed, entered = ui.field(name, { hint = form.hint, focus = true, max = LONGEST_NAME })
      if typed ~= name then
        name = typed
        answer = {}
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
    if answer.file then return not form.ready or draw_ready(form.ready, answer) end
    return draw_form()
  end
end

local function new_game_form(folder)
  return {
    title = { fr = "Nouveau jeu", en = "New game" },
    hint = { fr = "Le nom de ton jeu", en = "The name of your game" },
    place = tr { fr = "Il aura son dossier dans :\n", en = "It will have its own folder in:\n" } .. folder,
  }
end

--- `from` is the built-in game or example to copy, if any. `created` is called once the files are there.
---@param folder string
---@param from? string
---@param created function
---@return fun(): boolean
function dialogs.new_game(folder, from, created)
  local form = new_game_form(folder)
  if from then form.title = { fr = "Ta copie de l'exemple", en = "Your copy of the example" } end
  form.ready = { fr = "Ton jeu est prêt", en = "Your game is ready" }
  function form.create(name)
    local answer = host.ask("new_game", { name = name, from = from })
    if answer.file then created(answer.game) end
    return answer
  end
  return naming(form)
end

local function new_game_in_workshop(folder, created)
  local form = new_game_form(folder)
  function form.create(name)
    local answer = host.ask("new_game_in_workshop", { name = name })
    if answer.file then created() end
    return answer
  end
  return naming(form)
end

-- A list to pick from, over Cancel and Open. Returns the selected line, then "open" or "cancel" once that is decided.
local function draw_picker(labels, selected)
  local height = math.min(#labels, MOST_LINES) * LINE_HEIGHT
  local chosen, confirmed = ui.list(labels, selected, { height = height, focus = true })
  local decision = nil
  ui.row(2, function()
    if ui.button(CANCEL, { key = "escape" }) then decision = "cancel" end
    if ui.button(OPEN, { primary = true, disabled = #labels == 0 }) or confirmed then decision = "open" end
  end)
  return chosen or selected, decision
end

-- What the workshop can open, as labels and as what to ask for. The first label, a new game, has nothing to ask for.
local function workshop_choices(catalogue)
  local labels = { tr { fr = "Un nouveau jeu…", en = "A new game…" } }
  local works = {}
  local function add(kind, name, work)
    table.insert(labels, tr(kind) .. common.capitalised(name))
    works[#labels] = work
  end
  for _, game in ipairs(catalogue.own) do
    add({ fr = "Mon jeu : ", en = "My game: " }, game.name, { game = game.path })
  end
  for _, game in ipairs(catalogue.built_in) do
    add({ fr = "Jeu fourni : ", en = "Built-in game: " }, game.name, { game = game.path })
  end
  for _, course in ipairs(catalogue.courses) do
    add({ fr = "Cours : ", en = "Course: " }, course.title, { course = course.path })
  end
  return labels, works
end

--- Asks what to open in the workshop. `created` is called if that is a new game, once its files are there.
---@param catalogue table
---@param created function
---@return fun(): boolean
function dialogs.workshop(catalogue, created)
  local labels, works = workshop_choices(catalogue)
  local selected = 1
  local ask_name = nil
  return function()
    if ask_name then return ask_name() end
    local decision = nil
    ui.dialog({ fr = "Qu'ouvrir dans l'atelier ?", en = "What to open in the workshop?" }, function()
      ui.label({
        fr = "Le code, les images, les sons et le jeu, sur une seule page de ton navigateur.",
        en = "The code, the pictures, the sounds and the game, on one page of your browser.",
      }, { size = 15, color = theme.muted })
      selected, decision = draw_picker(labels, selected)
    end, { width = 640 })
    if decision ~= "open" then return decision == "cancel" end
    if works[selected] then
      host.open_workshop(works[selected])
      return true
    end
    ask_name = new_game_in_workshop(catalogue.folder, created)
    return false
  end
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
    if not host.is_repeated("edit " .. game.path) then host.try("edit", { file = own[1].path }) end
    return nil
  end
  local names = {}
  local selected = 1
  for index, file in ipairs(own) do
    names[index] = file.name
  end
  return function()
    local decision = nil
    ui.dialog({ fr = "Quel fichier modifier ?", en = "Which file to edit?" }, function()
      ui.label(game.folder, { size = 15, color = theme.muted })
      selected, decision = draw_picker(names, selected)
    end, { width = 600 })
    if decision == "open" then host.try("edit", { file = own[selected].path }) end
    return decision ~= nil
  end
end

return dialogs
