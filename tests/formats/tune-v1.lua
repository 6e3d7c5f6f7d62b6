-- A tune. play() starts it, and stop() ends it. Each line of notes is a bar.
local tune = {
  version = 1,
  tempo = 140,
  loop = true,
  voices = {
    { wave = "square", volume = 0.6, notes = [[
      c4:1/2 -:1/2 f#4 g4:2
    ]] },
    { wave = "triangle", volume = 0.8, notes = [[
      c3:4
    ]] },
  },
}

local playing = {}

function tune.stop()
  for _, sound in ipairs(playing) do
    sound:stop()
  end
  playing = {}
end

-- These bar lines are silent. They change with any voice, so that all start again together.
local function bars()
  local all = ""
  for _, voice in ipairs(tune.voices) do
    all = all .. voice.wave .. voice.notes
  end
  local sum = 0
  for _, code in utf8.codes(all) do
    sum = (sum * 31 + code) % 9973
  end
  return string.rep("|", sum)
end

function tune.play()
  tune.stop()
  local ending = bars()
  for index, voice in ipairs(tune.voices) do
    local options = { tempo = tune.tempo, loop = tune.loop, wave = voice.wave, volume = voice.volume }
    playing[index] = audio.melody(voice.notes .. ending, options)
  end
end

return tune
