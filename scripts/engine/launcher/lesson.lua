-- The launcher's screen for a course: the exercises, the task, and what the checks say of the last save. Private.

local core = require "engine.ui.core"
local host = require "engine.launcher.host"
local page = require "engine.page"
local scenes = require "engine.scenes"

local lesson = {}

local theme = ui.theme

local WIDTH = 1136
local FULL_LINE = 80 -- characters

-- Tells the lesson what to do. It runs in Rust: see src/cli/launcher/lesson.rs.
local function command(to, details)
  details = details or {}
  details.to = to
  host.try("order", { order = details })
end

local function leave()
  host.try "close_course"
  scenes.go("home", "courses")
end

function lesson:update()
  host.follow()
  local latest = host.ask "lesson"
  if not latest then return end
  local is_same_exercise = self.view and self.view.number == latest.number
  if not is_same_exercise then
    self.scroll_target = nil
  elseif #latest.hints > #self.view.hints then
    self.scroll_target = { what = "hint" }
  elseif latest.verdict and self.is_checking and self.verdict then
    self.scroll_target = { what = "failure" }
  end
  self.view = latest
  self.is_checking = not latest.verdict
  -- The last results stay until the next are known, so that a save does not make the screen jump.
  if latest.verdict or not is_same_exercise then self.verdict = latest.verdict end
  if latest.number == self.asked then self.asked = nil end
end

local function is_code(line)
  return line:find "^%s+%S" or line:find "%S   +%S"
end

-- A task is written for a terminal. Its sentences are joined again, and its code keeps its columns.
local function paragraphs(task)
  local found = {}
  local is_open = false
  for _, line in ipairs(text.split(task:gsub("%s+$", ""), "\n")) do
    if is_open and line ~= "" and not is_code(line) then
      found[#found].text = found[#found].text .. " " .. line
    else
      table.insert(found, { text = line, is_code = is_code(line) })
    end
    is_open = not is_code(line) and text.len(line) >= FULL_LINE and not line:find "[.:!?]$"
  end
  return found
end

local function draw_task(task)
  ui.column({ gap = 3 }, function()
    for _, paragraph in ipairs(paragraphs(task)) do
      local style = { size = 17 }
      if paragraph.is_code then style = { size = 15, font = "mono" } end
      ui.label(paragraph.text, style)
    end
  end)
end

-- After a long task, a new hint or a new failure would be out of sight.
local function bring_into_view(self, what, rect)
  if not (self.scroll_target and self.scroll_target.what == what) then return end
  -- A scroll follows each id once.
  rect.id = self.scroll_target
  core.in_view = rect
end

local function draw_message(message, color)
  return ui.card({ padding = 10, color = theme.sunken }, function()
    ui.label(message, { size = 14, font = "mono", color = color })
  end)
end

local function draw_console(printed)
  if printed == "" then return end
  ui.label(
    { fr = "Ce que ton programme affiche :", en = "What your program prints:" },
    { size = 14, color = theme.muted }
  )
  draw_message(printed, theme.text)
end

-- Only the first failure is explained: one thing to mend at a time.
local function draw_verdict(self)
  local verdict = self.verdict
  local has_failed = false
  ui.column({ gap = 5 }, function()
    for _, outcome in ipairs(verdict.outcomes) do
      local mark = outcome.failure and "✗ " or "✓ "
      local color = outcome.failure and theme.bad or theme.good
      local name = outcome.name
      if name == "" then name = tr { fr = "Une erreur", en = "An error" } end
      ui.label(mark .. name, { size = 16, color = color })
      if outcome.failure and not has_failed then
        bring_into_view(self, "failure", draw_message(outcome.failure, theme.text))
        for _, warning in ipairs(verdict.warnings) do
          draw_message(warning, theme.accent)
        end
        draw_console(verdict.console)
        has_failed = true
      end
    end
    if not has_failed then draw_console(verdict.console) end
  end)
end

-- What the last save did to the other exercises.
local function draw_news(view)
  if view.just_lost then ui.label(view.just_lost, { size = 16, color = theme.bad }) end
  if view.just_printed == "" then return end
  local heading =
    { fr = "Dans l'exercice réussi, ton programme affiche :", en = "In the exercise passed, your program prints:" }
  ui.label(heading, { size = 14, color = theme.good })
  draw_message(view.just_printed, theme.text)
end

local function draw_hints(self)
  for number, hint in ipairs(self.view.hints) do
    local heading = tr({ fr = "Indice %d sur %d : ", en = "Hint %d of %d: " }):format(number, self.view.hint_count)
    local rect = ui.column({}, function()
      ui.label(heading .. text.trim(hint), { size = 16, color = theme.accent })
    end)
    bring_into_view(self, "hint", rect)
  end
end

local function draw_part_choice(view)
  local parts = { 0 }
  local labels = { [0] = { fr = "Tout", en = "All" } }
  for _, part in ipairs(view.parts) do
    table.insert(parts, part)
    labels[part] = tr { fr = "Partie ", en = "Part " } .. part
  end
  local chosen = ui.choice(view.part, parts, { labels = labels })
  if chosen == view.part then return end
  view.part = chosen
  command("take_part", { part = chosen })
end

local function draw_exercises(self, room)
  local view = self.view
  local titles = {}
  for number, exercise in ipairs(view.exercises) do
    local title = exercise.title
    if not exercise.is_mine then title = "(" .. title .. ")" end
    if exercise.is_done then title = title .. " ✓" end
    titles[number] = number .. ". " .. title
  end
  if view.parts[1] then
    draw_part_choice(view)
    room = room - theme.height - theme.gap + 4
  end
  local selected = self.asked or view.number
  local chosen = ui.list(titles, selected, { height = room })
  if chosen == selected then return end
  self.asked = chosen
  command("open", { number = chosen })
end

-- What has just happened, and in which colour.
local function status(self)
  local view = self.view
  if self.is_checking then return { fr = "Vérification…", en = "Checking…" }, theme.muted end
  if view.is_finished then
    return { fr = "Bravo, le cours est terminé !", en = "Well done, the course is finished!" }, theme.good
  end
  if view.just_passed then return tr { fr = "✓ Réussi : ", en = "✓ Passed: " } .. view.just_passed, theme.good end
  return { fr = "Chaque enregistrement est vérifié.", en = "Each save is checked." }, theme.muted
end

local function draw_buttons(view)
  ui.row({ 5, 3, 3, 2 }, function()
    local open = tr { fr = "Ouvrir ", en = "Open " } .. view.file
    if ui.button(open, { primary = true }) and not host.is_repeated "edit" then command "edit" end
    local hint = { key = tr { fr = "i", en = "h" }, disabled = #view.hints == view.hint_count }
    if ui.button({ fr = "Un indice", en = "A hint" }, hint) then command "give_hint" end
    local is_stepping = ui.button({ fr = "Ligne à ligne", en = "Line by line" }, { key = "s" })
    if is_stepping and not host.is_repeated "step" then command "step_through" end
    local play = { key = tr { fr = "j", en = "p" }, disabled = not view.can_play }
    if ui.button({ fr = "Jouer", en = "Play" }, play) and not host.is_repeated "play" then command "play" end
  end)
end

-- Sends the next `ui.scroll` back to its top, if `wanted`. A widget forgets what it remembered when another kind of widget
-- takes its id, so this claims that id for a moment.
local function rewind_next_scroll(wanted)
  local next_rank = core.next_id() + 1
  if wanted then core.remember(next_rank, "nothing", {}) end
end

local function draw_exercise(self, room)
  local view = self.view
  ui.card({ height = room - theme.height - theme.gap, padding = 16 }, function()
    ui.row(2, function()
      ui.label(view.exercises[view.number].title, { size = 22, font = "bold", height = 28 })
      local said, color = status(self)
      ui.label(said, { size = 16, color = color, height = 28, align = "right" })
    end)
    rewind_next_scroll(self.shown ~= view.number)
    self.shown = view.number
    ui.scroll({ height = room - theme.height - 2 * theme.gap - 60 }, function()
      draw_news(view)
      draw_task(view.task)
      draw_hints(self)
      if self.verdict then draw_verdict(self) end
    end)
  end)
  draw_buttons(view)
end

---@param width number
---@param height number
function lesson:draw(width, height)
  local view = self.view
  local options = { title = view and view.title, width = WIDTH, back = leave }
  if view and view.exercises[view.number].is_done and not view.is_finished then
    options.next_label = { fr = "Exercice suivant", en = "Next exercise" }
    function options.next()
      command "advance"
    end
  end
  page.draw(width, height, options, function(room)
    if not view then return end
    ui.row({ 1, 3 }, function()
      ui.column({}, function()
        draw_exercises(self, room)
      end)
      ui.column({}, function()
        draw_exercise(self, room)
      end)
    end)
  end)
  local between_buttons =
    { x = (width - WIDTH) // 2 + 190, y = height - 78, width = WIDTH - 430, height = theme.height }
  core.caption(view and view.folder or "", between_buttons, theme.muted, { size = 14, align = "center" })
  host.draw_problem()
end

return lesson
