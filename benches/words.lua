-- Loads a word list as Pendu does, and prints how many words it holds. Time it from outside:
--
--   time engine run benches/words.lua -- /usr/share/dict/french

local dictionary = require "pendu.dictionary"

print(#dictionary.load(assert(arg[1], "usage: engine run benches/words.lua -- LIST")))
