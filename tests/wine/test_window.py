"""Games in a real window, with real clicks and keys."""

import subprocess

from PIL import Image

import drag
from support import DEADLINE, ENGINE, NOTE_STATUS, PATIENT, WineTest, desktop, game_source, xdotool

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"
ANNOUNCER = "local v = variant {}\nfunction v:turn_ended(_, outcome) print(outcome.kind) end\nreturn v\n"


class Playing(WineTest):
    def test_a_match_looks_as_on_linux_and_its_replay_plays_there(self):
        self.write("boules.yaml", "turns: 2\nvariants: { announcer: true }\n")
        self.write("boules/variants/announcer.lua", ANNOUNCER)
        self.write("rehearsal_test.lua", game_source("rehearsal_test.lua"))
        self.engine_on_linux("test", "rehearsal_test.lua", "--update")
        pictures = sorted(self.folder.glob("click_*.png"))
        self.assertEqual(len(pictures), 7)

        process = self.start(NOTE_STATUS, ENGINE, "play", "boules", "--seed", "1", "--record", "match.replay", *PATIENT)
        self.end_after_test(ENGINE)
        window = self.window(r"\.lua$")
        for picture in pictures:
            number, x, y = map(int, picture.stem.split("_")[1:])
            expected = Image.open(picture)
            self.until(f"screen {number}", lambda: window.looks_like(expected))
            window.keep_picture(f"match-{number}")
            window.click(x, y)

        process.wait(DEADLINE)
        self.assertEqual(self.noted_status(), 0)
        self.assertEqual(self.log.read_text(), "placed\nplaced\nplaced\nsplit\n")
        self.assertEqual(self.engine_on_linux("replay", "match.replay", "--headless"), self.log.read_text())

    def test_a_saved_file_is_reloaded_and_the_game_goes_on(self):
        source = game_source("counter.lua")
        self.write("jeux/main.lua", source)
        window = self.play("jeux\\main.lua")
        self.shows(window, RED)
        xdotool("key", "a")
        self.prints("count 1\n")

        self.write("jeux/main.lua", source.replace(RED, GREEN))
        self.shows(window, GREEN)
        # Other editors write a new file, and rename it over the old one.
        self.write("jeux/new.tmp", source.replace(RED, BLUE))
        self.output_of(self.finish_on_windows("cmd", "/c", "move /y jeux\\new.tmp jeux\\main.lua"))
        self.shows(window, BLUE)
        xdotool("key", "a")
        self.prints("count 2\n")
        window.keep_picture("reload")

    def test_an_endless_loop_is_stopped_on_its_line_until_it_is_fixed(self):
        source = game_source("counter.lua")
        self.write("main.lua", source)
        window = self.play("main.lua", "--time-limit", "1")
        self.shows(window, RED)
        xdotool("key", "a")
        self.prints("count 1\n")

        self.write("main.lua", source.replace("-- The tests put a loop here.", "while true do end"))
        self.prints("main.lua:11")
        self.prints("endless")
        self.until("the error screen", lambda: not window.has_color(5, 300, RED))
        window.keep_picture("endless-loop")

        self.write("main.lua", source.replace(RED, GREEN))
        self.shows(window, GREEN)
        xdotool("key", "a")
        self.prints("count 2\n")

    def test_the_gpu_back_end_shows_the_same_picture(self):
        self.engine_on_linux("run", "examples/shapes", "--frames", "1", "--screenshot", "shapes.png")
        self.environment["ENGINE_RENDERER"] = "gpu"
        window = self.play("examples\\shapes")
        expected = Image.open(self.folder / "shapes.png")
        self.until("the picture", lambda: window.looks_like(expected))
        window.keep_picture("gpu")

    def test_a_double_click_opens_the_launcher(self):
        self.double_click(ENGINE)
        window = self.window("^engine")
        self.until("its pictures", lambda: len(window.picture().getcolors(1 << 24)) > 3000)
        window.keep_picture("launcher")


class Input(WineTest):
    def open(self):
        self.write("main.lua", game_source("input.lua"))
        window = self.play("main.lua")
        self.shows(window, BLUE)
        return window

    def use_layout(self, layout):
        subprocess.run(["setxkbmap", layout], env=desktop(), check=True)

    def test_azerty_keys_are_named_by_what_is_printed_on_them(self):
        # The layout is that of the last keyboard used, and xdotool has one of its own.
        xdotool("key", "Shift_L")
        self.use_layout("fr")
        self.addCleanup(self.use_layout, "us")
        self.open()
        xdotool("key", "a", "ctrl+z", "m", "comma", "semicolon", "exclam", "eacute", "KP_Left", "Return")
        self.prints("enter\n")
        expected = "a|typed a|ctrl|ctrl+z|m|typed m|,|typed ,|;|typed ;|!|typed !|2|typed é|left|enter"
        self.assertEqual(self.log.read_text().splitlines(), expected.split("|"))

    def test_a_button_that_is_released_outside_the_window_is_released(self):
        window = self.open()
        window.point_at(100, 100)
        xdotool("mousedown", 1)
        self.prints("pressed at 100, 100\n")
        window.point_at(900, 700)
        xdotool("mouseup", 1)
        self.prints("released at 900, 700\n")

    def test_a_dropped_variant_is_installed_and_a_dropped_folder_is_refused(self):
        self.write("../Téléchargements/mine.lua", "print 'installed'\nreturn variant {}\n")
        window = self.play("boules")
        self.until("the menu", lambda: len(window.picture().getcolors(1 << 24)) > 100)
        drag.drop(self.root / "Téléchargements", window)
        self.prints("Téléchargements is not a variant")
        window.keep_picture("dropped-folder")
        drag.drop(self.root / "Téléchargements/mine.lua", window)
        self.prints("installed\n")
        self.assertIn("variant {}", self.read("boules/variants/mine.lua"))
