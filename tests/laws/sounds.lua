-- Sounds held by their handles: started by the load and during play, kept in lists, and used as keys.
local hum = audio.play("boom", { loop = true, volume = NUMBER / 30 })
local tune = audio.melody("do ré mi:1/NUMBER", { loop = true, fade = 1 })
-- MORE local wind = audio.play("hit", { loop = true }) wind:pause()
local started, volumes = { tune }, { [tune] = 1 }
for number = 1, 2 do
  table.insert(started, audio.play("pop", { loop = true, pan = number / NUMBER }))
end
started[2]:pause()

return {
  key = function()
    local sound = audio.play("coin", { loop = math.random(2) == 1, pan = math.random() })
    table.insert(started, sound)
    volumes[sound] = math.random()
    table.remove(started, math.random(#started)):stop { fade = RULE / 10 }
  end,
  click = function(x)
    hum:set { pan = x / 800 }
    started[1]:resume()
    for sound, volume in pairs(volumes) do
      sound:set { volume = volume }
    end
  end,
  draw = function(y)
    gfx.text(started[1].name .. " " .. hum.name, 0, y)
  end,
}
