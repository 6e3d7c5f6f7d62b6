-- Ready-made effects, notes, and music in a loop.

local EFFECTS = { "click", "pop", "coin", "jump", "hit", "boom", "win", "lose" }
local NOTES = { 262, 294, 330, 349, 392, 440, 494, 523 } -- hertz

local playing = false

function draw()
  gfx.clear(ui.theme.background)
  ui.column({ x = 100, y = 90, width = 600, gap = 28 }, function()
    ui.row(4, function()
      for _, effect in ipairs(EFFECTS) do
        if ui.button(effect) then audio.play(effect) end
      end
    end)
    ui.row(#NOTES, function()
      for number, hertz in ipairs(NOTES) do
        if ui.button(number, { height = 140, color = "lightsteelblue", key = tostring(number) }) then
          audio.tone(hertz, 0.4)
        end
      end
    end)
    playing = ui.checkbox({ fr = "Musique", en = "Music" }, playing)
    audio.volume(ui.slider("Volume", audio.volume(), 0, 1))
  end)
  audio.music(playing and "assets/music.ogg" or nil)
end
