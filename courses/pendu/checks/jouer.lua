local function start(console)
  return play("pendu", { console = console, set = { dictionary = "mots.txt" }, files = { ["mots.txt"] = "lapin\n" } })
end

test({ fr = "une partie et son score, dans le terminal", en = "a round and its score, in the terminal" }, function()
  local game = start(true):answer("z", "w", "l", "a", "p", "i", "n", "Ada")
  local about = {
    fr = "scores.txt, après une partie gagnée avec 2 erreurs :",
    en = "scores.txt, after a round won with 2 errors:",
  }
  expect(game:run "local file = io.open 'scores.txt' return file and file:read 'l'", "Ada;5", about)
end)

test({ fr = "une partie dans la fenêtre", en = "a round in the window" }, function()
  local game = start(false):key("enter"):type("zwk"):expect_text(tr { fr = "restants : 4", en = "Tries left: 4" })
  game:type("lapin"):wait(1.2):expect_text("LAPIN"):expect_text "4 points"
end, { "rough" })
