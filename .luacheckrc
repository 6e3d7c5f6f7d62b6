std = "lua54"
max_line_length = false -- StyLua lays the code out, and a sentence is easier to translate in one piece
self = false
exclude_files = { "target", "web" }

local api = { "gfx", "input", "timer", "geom", "files", "store", "text", "ui", "audio", "engine", "ask", "tr", "variant" }

read_globals = api
globals = {
  "init", "update", "draw", "reloaded", "quit_requested",
  "key_pressed", "key_released", "text_typed", "mouse_pressed", "mouse_released", "wheel_moved",
}

-- A hook keeps its arguments' names, used or not, to show what it is given.
files["scripts/*/new_variant.*.lua"] = { unused_args = false }

local testing = { "test", "expect", "play" }
files["**/*_test.lua"] = { read_globals = testing }
files["courses/*/checks"] = { read_globals = testing }
files["templates/*/course/checks"] = { read_globals = testing }
files["tests/lua"] = { read_globals = testing }
files["scripts/engine/testing.lua"] = { globals = testing }
files["scripts/engine/driver.lua"] = { globals = testing }

-- A pupil's first functions are global, and a starter names what the answer will use.
files["courses/lua"] = { allow_defined_top = true, ignore = { "131" } }
files["templates/*/course"] = { globals = { "double" }, unused_args = false }
files["courses/*/start"] = { unused = false }
files["courses/*/solution"] = { unused_args = false }

-- These define the API.
files["scripts/engine"] = { globals = api, read_globals = { "sys" } }
files["src/runtime/kernel"] = {
  globals = { "sys", "note_reading" },
  read_globals = { "launch", "load_built_in", "resumer", "signals", "heap" },
}
files["src/runtime/kernel/heap.d.lua"] = { globals = { "heap" }, unused_args = false }
files["types"] = { globals = api, unused_args = false }

files["tests/laws"] = { read_globals = { "NUMBER", "SETTING", "RULE" } }
files["tests/laws/menu.lua"] = { globals = { "pictures_drawn" }, read_globals = { "parts", "in_init", "add" } }
files["tests/vm"] = { read_globals = { "host", "heap" } }
files["benches/scenes"] = { globals = { "love" } }
files["benches/stack"] = { globals = { "love" } }
