-- Pictures, sounds, printing, widgets and the state of the input.
local frame, ticked, name = 1, false, ""

return {
  key = function(key)
    print(key, input.down "left", audio.volume(math.random()))
    audio.tone(200 + NUMBER, 0.05)
    audio.music(math.random(2) == 1 and "coin" or nil)
  end,
  update = function()
    if input.mouse_pressed() then audio.play("pop", { pitch = 1 + input.mouse() / 800 }) end
  end,
  draw = function(y)
    gfx.image("assets/sprites.png", input.mouse(), y, { columns = 4, rows = 2, frame = frame, angle = timer.now() })
    if ui.button "Next" then frame = frame % 8 + 1 end
    ticked = ui.checkbox("Tick", ticked)
    name = ui.field(name)
  end,
}
