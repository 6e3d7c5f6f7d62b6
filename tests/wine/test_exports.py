"""Exported games, and what is seen when there is no console or no OpenGL."""

from support import ENGINE, NO_OPENGL, PATIENT, WineTest, game_source, xdotool

RED = "#ff0000"
FRAGILE = game_source("counter.lua").replace("print(", 'assert(count ~= 2, "broken")\n  print(')


class Exports(WineTest):
    def export(self, run) -> str:
        """Returns the executable, in a folder that has none of the game's files."""
        self.write("forêt/main.lua", FRAGILE)
        self.write("forêt/main.yaml", "window: { title: Dark Forest }")
        options = [] if run == self.engine else ["--runtime", ENGINE]
        run("export", "forêt", "--locked", "--out", "../friend/game", *options)
        (self.folder / "forêt").rename(self.root / "elsewhere")
        return self.root / "friend/game.exe"

    def test_a_locked_export_plays_and_has_no_tools(self):
        self.start(self.export(self.engine), *PATIENT)
        window = self.window("Dark Forest")
        self.shows(window, RED)
        xdotool("key", "F3", "a")
        self.prints("count 1\n")
        self.assertEqual(window.picture().crop((0, 100, 800, 600)).getcolors(), [(800 * 500, (255, 0, 0))])
        xdotool("key", "a")
        self.prints("broken")
        self.until("the error screen", lambda: not window.has_color(5, 300, RED))
        window.keep_picture("locked-error")
        self.assertNotIn("assert(", self.log.read_text())

    def test_an_export_made_on_linux_opens_with_a_double_click(self):
        self.double_click(self.export(self.engine_on_linux))
        self.shows(self.window("Dark Forest"), RED)

    def test_a_damaged_export_says_so_in_a_box(self):
        game = self.export(self.engine_on_linux)
        damaged = bytearray(game.read_bytes())
        damaged[-60:-40] = bytes(20)
        game.write_bytes(damaged)
        self.double_click(game)
        self.assertIn("This game is damaged", self.message_box("game", "damaged"))

    def test_with_no_opengl_an_export_goes_to_the_browser(self):
        self.double_click(self.export(self.engine_on_linux), **NO_OPENGL)
        self.prints("browser: http://127.0.0.1:")

    def test_with_no_opengl_a_double_click_that_needs_a_window_gets_a_box(self):
        self.engine("run", "examples/bounce", "--frames", "1", "--record", "a.replay")
        replay = self.on_windows(self.folder / "a.replay")
        self.double_click(ENGINE, "replay", replay, "--lang", "fr", **NO_OPENGL)
        self.assertIn("pas de pilote OpenGL", self.message_box("engine", "no-opengl"))

    def test_with_no_opengl_a_terminal_gets_the_error_and_its_status(self):
        run = self.finish_on_windows(ENGINE, "play", "examples/bounce", "--record", "a.replay", **NO_OPENGL)
        self.assertEqual(run.returncode, 1)
        self.assertIn("--record needs a window, and so OpenGL.", run.stderr)
