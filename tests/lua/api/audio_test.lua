-- What a script asks to be heard. What then comes out of the mixer is tested in tests/suite/sound/.

local support = require "support"

local start = support.start

-- A game with two loops, `hum` and `buzz`.
local function humming()
  return start(function()
    _G.hum = audio.play("boom", { loop = true, volume = 0.3 })
    _G.buzz = audio.play("pop", { loop = true })
    function update() end
  end)
end

local function names_of_loops(game)
  local names = {}
  for index, loop in ipairs(game:loops()) do
    names[index] = loop.name
  end
  return names
end

test("audio.play starts a sound with its options", function()
  local game = start(function()
    audio.play "coin"
    audio.play("boom", { loop = true, volume = 0.3, pitch = 2, pan = -1 })
  end)
  expect(game:sounds(), { "coin", "boom" })
  expect(game:loops(), { { name = "boom", volume = 0.3, pitch = 2, pan = -1, paused = false } })
end)

test("audio.tone plays a frequency", function()
  local game = start(function()
    audio.tone(440, 0.1)
  end)
  expect(game:sounds(), { "440 Hz" })
end)

test("audio.melody plays its notes", function()
  local game = start(function()
    audio.melody("do ré", { loop = true })
  end)
  expect(game:sounds(), { "do ré" })
  expect(names_of_loops(game), { "do ré" })
end)

test("audio.music loops until it is called with no file", function()
  local game = humming()
  game:run "audio.music('assets/music.ogg', { loop = true })"
  expect(names_of_loops(game), { "boom", "pop", "assets/music.ogg" })
  game:run "audio.music { fade = 1 }"
  expect(names_of_loops(game), { "boom", "pop" })
end)

test("audio.stop ends the sound that it is given, or all", function()
  local game = humming()
  game:run "audio.stop(hum)"
  expect(names_of_loops(game), { "pop" })
  game:run "audio.stop()"
  expect(names_of_loops(game), {})
end)

test("audio.volume remembers the volume", function()
  expect(audio.volume(), 1)
  expect(audio.volume(0.5), 0.5)
  expect(audio.volume(), 0.5)
end)

test("audio.mute remembers whether the sound is off", function()
  expect(audio.mute(), false)
  expect(audio.mute(true), true)
  expect(audio.mute(), true)
end)

test("Sound:stop ends one sound for good", function()
  local game = humming()
  game:run "hum:stop() hum:resume()"
  expect(names_of_loops(game), { "pop" })
end)

test("Sound:pause holds one sound", function()
  local game = humming()
  game:run "hum:pause()"
  expect({ game:loops()[1].paused, game:loops()[2].paused }, { true, false })
end)

test("Sound:resume lets a paused sound go on", function()
  local game = humming()
  game:run "hum:pause() hum:resume()"
  expect(game:loops()[1].paused, false)
end)

test("Sound:set changes what it is given, and leaves the rest", function()
  local game = humming()
  game:run "hum:set { pan = 0.5 }"
  expect(game:loops()[1], { name = "boom", volume = 0.3, pitch = 1, pan = 0.5, paused = false })
end)

test("a sound takes fields of the script's own", function()
  local sound = audio.play "coin"
  sound.mine = 3
  expect(sound.mine, 3)
end)

test("a test hears files, tones and tunes by their names, and sees a loop that is paused", function()
  local game = start(function()
    local hum = audio.play("boom", { loop = true, volume = 0.3 })
    function key_pressed()
      audio.play "coin"
      audio.tone(440)
      audio.melody "do ré"
      hum:pause()
    end
  end)
  expect(game:sounds(), { "boom" })
  expect(game:key("a"):sounds(), { "coin", "440 Hz", "do ré" })
  expect(game:sounds(), {})
  expect(game:loops(), { { name = "boom", volume = 0.3, pitch = 1, pan = 0, paused = true } })
end)
