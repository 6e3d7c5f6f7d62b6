-- The sounds that `audio.play`, `audio.music`, `audio.melody` and `audio.tone` return.

---@class Sound
---@field name string # its file, its effect or its notes
---@field package id integer
local Sound = {}
Sound.__index = Sound

function Sound:__newindex(key, value)
  if key == "volume" or key == "pitch" or key == "pan" then
    sys.fail {
      fr = ("Pour changer le %s d'un son, écris son:set { %s = … }."):format(key, key),
      en = ("To change a sound's %s, write sound:set { %s = … }."):format(key, key),
    }
  end
  rawset(self, key, value)
end

---@class FadeOptions
---@field fade? number

---@class SoundOptions
---@field volume? number
---@field pitch? number
---@field pan? number
---@field fade? number

--- Ends a sound for good, at once or in `fade` seconds. No method does anything to a sound that is over.
--- Example: audio.play("boom", { loop = true }):stop { fade = 2 }
---@param options? FadeOptions
function Sound:stop(options)
  sys.stop_sound(self, options)
end

--- Holds a sound where it has got to, at once or in `fade` seconds.
--- Example: audio.music("assets/music.ogg"):pause()
---@param options? FadeOptions
function Sound:pause(options)
  sys.pause_sound(self, options, true)
end

--- Lets a paused sound go on, at once or in `fade` seconds.
--- Example:
--- local music = audio.music "assets/music.ogg"
--- music:pause()
--- music:resume { fade = 1 }
---@param options? FadeOptions
function Sound:resume(options)
  sys.pause_sound(self, options, false)
end

--- Changes the `volume`, the `pitch` or the `pan` of a sound, at once or in `fade` seconds. The others stay as they are.
--- Example: audio.music("assets/music.ogg"):set { volume = 0.2, fade = 3 }
---@param options SoundOptions
function Sound:set(options)
  sys.set_sound(self, options)
end

return Sound
