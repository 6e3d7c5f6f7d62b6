std = "lua54"
max_line_length = false -- StyLua lays the code out, and a sentence is easier to translate in one piece
self = false
exclude_files = { "target" }

local api = { "gfx", "input", "timer", "geom", "files", "store", "text", "ui", "audio", "engine", "ask", "tr", "variant" }

read_globals = api
globals = {
  "init", "update", "draw", "reloaded", "quit_requested",
  "key_pressed", "key_released", "text_typed", "mouse_pressed", "mouse_released", "wheel_moved",
}

-- A hook keeps its arguments' names, used or not, to show what it is given.
files["scripts/*/new_variant.*.lua"] = { unused_args = false }

files["**/*_test.lua"] = { read_globals = { "test", "expect" } }
files["scripts/engine/run_test.lua"] = { globals = { "test", "expect" } }

-- These define the API.
files["scripts/engine"] = { globals = api, read_globals = { "sys" } }
files["src/runtime/kernel"] = { globals = { "sys", "follow_file" }, read_globals = { "launch", "resumer", "signals" } }
files["types"] = { globals = api, unused_args = false }
