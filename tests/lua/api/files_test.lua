-- The project's files, stored values, preferences and `io`. What reaches a real disk is tested in tests/suite/store.rs.

local preferences = require "engine.preferences"
local support = require "support"

local function with_files()
  return support.start(function()
    function update() end
  end, { files = { ["notes/b.txt"] = "one\ntwo\n", ["notes/a.yaml"] = "size: 3\nnames: [Ada, Zoé]" } })
end

test("files.read gives the text of a file", function()
  expect(with_files():run "files.read 'notes/b.txt'", "one\ntwo\n")
end)

test("files.lines lists the lines of a file", function()
  expect(with_files():run "files.lines 'notes/b.txt'", { "one", "two" })
end)

test("files.yaml gives what a file holds", function()
  expect(with_files():run "files.yaml 'notes/a.yaml'", { size = 3, names = { "Ada", "Zoé" } })
end)

test("files.exists knows the project's files and the engine's", function()
  local game = with_files()
  expect(game:run "files.exists 'notes/b.txt'", true)
  expect(game:run "files.exists 'levels/facile.yaml'", true)
  expect(game:run "files.exists 'notes/c.txt'", false)
end)

test("files.list names the files of a folder, in order", function()
  expect(with_files():run "files.list 'notes'", { "a.yaml", "b.txt" })
end)

test("files.level reads a level, and refuses a file that is none", function()
  expect(files.level("levels/facile.yaml").size, { width = 800, height = 800 })
  support.expect_error("hills.yaml", files.level, "assets/maps/hills.yaml")
end)

test("files.save_level writes a level, and returns its path", function()
  local obstacles = { { circle = { x = 5, y = 5, radius = 1 } } }
  expect(files.save_level("mine", { size = { width = 10, height = 10 }, obstacles = obstacles }), "levels/mine.yaml")
  expect(files.level("levels/mine.yaml").obstacles, obstacles)
end)

test("files.delete_level deletes a level, if there is one", function()
  files.save_level("mine", { obstacles = {} })
  files.delete_level "mine"
  files.delete_level "mine"
  expect(files.exists "levels/mine.yaml", false)
end)

test("store.save keeps a copy, and keeps the old value when it fails", function()
  local best = { score = 1 }
  store.save("best", best)
  best.score = 2
  support.expect_error("is a function", store.save, "best", { print })
  expect(store.load "best", { score = 1 })
end)

test("store.load gives a value back bit for bit, or nil", function()
  local kinds = require "every_kind"
  store.save("é 1", kinds.sample())
  store.save("b", false)
  expect(kinds.is_sample(store.load "é 1"), true)
  expect(store.load "b", false)
  expect(store.load "c", nil)
end)

test("store.list names the stored values, in order", function()
  store.save("é 1", 1)
  store.save("b", false)
  expect(store.list(), { "b", "é 1" })
end)

test("store.delete deletes a value, if there is one", function()
  store.save("gone", 1)
  store.delete "gone"
  store.delete "never"
  expect(store.load "gone", nil)
end)

test("preferences.get gives the default unless a value of its type is remembered", function()
  expect(preferences.get("level", "easy"), "easy")
  preferences.set("level", 3)
  expect(preferences.get("level", 1), 3)
  expect(preferences.get("level", "easy"), "easy")
end)

test("preferences.set stores a value, and returns it", function()
  expect(preferences.set("level", 3), 3)
  expect(store.load("preferences").level, 3)
end)

test("io works as in a textbook", function()
  assert(io.open("notes/a.txt", "w")):write("one\n", 2, " 3.5\n"):close()
  io.open("notes/a.txt", "a"):write "last"
  local lines = {}
  for line in io.lines "notes/a.txt" do
    table.insert(lines, line)
  end
  expect(lines, { "one", "2 3.5", "last" })

  local file = assert(io.open "notes/a.txt")
  expect(file:read "L", "one\n")
  expect({ file:read("n", "*n") }, { 2, 3.5 })
  expect(file:read(1), "\n")
  expect(file:read "a", "last")
  expect(file:read "a", "")
  expect(file:read(), nil)
  expect(file:seek("set", 1), 1)
  expect(file:read(2), "ne")
  expect(file:seek "end", 14)
  expect(io.type(file), "file")
  expect(file:close(), true)
  expect(io.type(file), "closed file")
  expect(io.type(1), nil)

  file = assert(io.open("notes/a.txt", "r+"))
  file:write "ONE"
  file:seek "set"
  expect(file:read(), "ONE")
  expect({ io.open "nothing.txt" }, { nil, "The file nothing.txt was not found.", 2 })
end)

test("what is not plain data is refused by its name", function()
  support.expect_error("value.player.jump is a function", store.save, "a", { player = { jump = print } })
  local loop = {}
  loop.me = loop
  support.expect_error("holds itself", store.save, "a", loop)
end)
