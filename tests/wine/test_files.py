"""Commands with no window: Windows' ways with paths, names, stacks and consoles."""

import os
import pty
import subprocess

from support import ENGINE, LINUX_ENGINE, PATIENT, WineTest


class Files(WineTest):
    def failure_of(self, *words: str) -> str:
        run = self.finish_on_windows(ENGINE, *words)
        self.assertEqual(run.returncode, 1, run)
        return run.stderr

    def test_a_game_is_found_by_any_kind_of_path(self):
        self.write("mon jeu/main.lua", 'print(require "parts.word", #files.read "data\\\\é.txt")')
        self.write("mon jeu/parts/word.lua", "return [[two\nlines]]")
        self.write("mon jeu/data/é.txt", "a\nb")
        whole = self.on_windows(self.folder / "mon jeu/main.lua")
        for path in ["mon jeu\\main.lua", ".\\mon jeu\\", "MON JEU/main", whole, whole.lower(), "\\\\?\\" + whole]:
            with self.subTest(path):
                self.assertEqual(self.engine("run", path), "two\nlines\t3\n")

    def test_a_main_script_may_be_typed_in_any_case(self):
        self.write("main.lua", "print 'found'")
        self.assertEqual(self.engine("run", "Main.lua"), "found\n")

    def test_in_a_script_a_folder_has_any_case_and_a_file_only_its_own(self):
        self.write("assets/word.txt", "")
        self.write("main.lua", 'print(files.exists "Assets/word.txt", files.exists "assets/Word.txt")')
        self.assertEqual(self.engine("run", "main.lua"), "true\tfalse\n")

    def test_a_name_that_windows_forbids_is_a_missing_file_as_on_linux(self):
        names = '{ "nul", "con", "aux.lua", "com1", "nul/a.txt", "why?.txt", "a|b", "*" }'
        self.write("main.lua", f"for _, name in ipairs {names} do print(files.exists(name)) end")
        self.assertEqual(self.engine("run", "main.lua"), "false\n" * 8)
        self.assertEqual(self.engine_on_linux("run", "main.lua"), "false\n" * 8)

    def test_an_error_names_its_file_as_on_linux(self):
        self.write("jeu/main.lua", 'require "parts.bad"')
        self.write("jeu/parts/bad.lua", "\ngfx.circel(1, 2, 3)")
        on_linux = self.finish([LINUX_ENGINE, "run", "jeu/main.lua"]).stderr
        self.assertIn("jeu/parts/bad.lua:2", on_linux)
        self.assertEqual(self.failure_of("run", "jeu\\main.lua"), on_linux)

    def test_a_save_replaces_the_last_one(self):
        self.write("main.lua", 'store.save("runs", (store.load "runs" or 0) + 1) print(store.load "runs")')
        self.assertEqual([self.engine("run", "main.lua") for _ in range(2)], ["1\n", "2\n"])

    def test_deep_calls_are_errors_and_not_crashes(self):
        self.write("calls.lua", 'local function f() return ("a"):gsub(".", f) end f()')
        self.write("nested.lua", "return " + "(" * 190 + "1" + ")" * 190)
        self.assertIn("calls.lua:1", self.failure_of("run", "calls.lua", *PATIENT))
        self.engine("run", "nested.lua", *PATIENT)
        self.engine("check", "nested.lua")

    def test_a_new_project_passes_its_tests(self):
        self.engine("new", "forêt")
        self.assertIn(" 0 failed", self.engine("test", "forêt", *PATIENT))

    def test_the_classic_console_gets_marks_that_it_can_show(self):
        self.write("a_test.lua", 'test("wrong", function() expect(1, 2) end)')
        self.assertIn("✗ wrong", self.finish_on_windows(ENGINE, "test").stdout)
        # Wine makes a console of a terminal.
        ours, theirs = pty.openpty()
        environment = {name: value for name, value in self.environment.items() if name != "TERM_PROGRAM"}
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        command = ["wine", "cmd", "/c", "Z:" + ENGINE.replace("/", "\\"), "test"]
        process = subprocess.Popen(command, cwd=self.folder, env=environment, **streams)
        self.addCleanup(process.wait)
        os.close(theirs)
        shown = b""
        while b"wrong" not in shown:
            shown += os.read(ours, 4096)
        self.assertIn("×", shown.decode(errors="replace"))
