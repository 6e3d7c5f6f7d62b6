"""What the tests stand on: an X server, Wine, and a scratch folder in which the engine is run.

`.ci/windows` builds both engines, and names them in the environment.
"""

import atexit
import functools
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageColor, ImageGrab, ImageStat

HERE = Path(__file__).parent
ENGINE = os.environ["ENGINE_FOR_WINDOWS"]
LINUX_ENGINE = os.environ["ENGINE_FOR_LINUX"]
WORK = Path(os.environ["WINE_WORK"])
PREFIX = WORK / "wine"
CLOSE_BOX = WORK / "close_box.exe"
NOTE_STATUS = WORK / "note_status.exe"

# In seconds. It is only there to end a test that would hang.
DEADLINE = 180
# A busy machine must not run into the time limit. A test of the limit names its own.
PATIENT = ["--time-limit", "120"]
# Windows with no driver has only OpenGL 1.1. Taking Mesa's driver away would not do: Wine 8 then aborts in DestroyWindow.
NO_OPENGL = {"MESA_GL_VERSION_OVERRIDE": "1.1"}


def compile_for_windows(source: str, output: Path, *options: str) -> None:
    subprocess.run(["x86_64-w64-mingw32-gcc", HERE / source, "-o", output, *options], check=True)


@functools.cache
def desktop() -> dict[str, str]:
    """Starts Xvfb and Wine, once for all the tests. Returns the environment that leads to them."""
    command = "Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1400x1000x24".split()
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(server.terminate)
    environment = os.environ | {
        "DISPLAY": ":" + server.stdout.readline().strip(),
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        # Wine must not offer to download .NET or a browser, add to the user's menus, or look for a sound card.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;winealsa.drv=;winepulse.drv=",
    }
    PREFIX.mkdir(parents=True, exist_ok=True)
    quiet = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], **quiet)
    # This ends the programs of our own WINEPREFIX, and no other.
    atexit.register(subprocess.run, ["wineserver", "--kill"], **quiet)
    subprocess.run(["wine", "wineboot", "--init"], check=True, **quiet)

    random_numbers = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if not random_numbers.exists():
        compile_for_windows("bcryptprimitives.c", random_numbers, "-shared", "-ladvapi32")
    compile_for_windows("close_box.c", CLOSE_BOX)
    compile_for_windows("note_status.c", NOTE_STATUS, "-lshlwapi")
    return environment


def xdotool(*words: object) -> str:
    command = ["xdotool", *map(str, words)]
    return subprocess.run(command, env=desktop(), capture_output=True, text=True).stdout


def game_source(name: str) -> str:
    return (HERE / "games" / name).read_text()


class Window:
    def __init__(self, number: str):
        self.number = number

    def box(self) -> tuple[int, int, int, int]:
        """Its left, top, right and bottom on the screen."""
        geometry = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", self.number).split())
        x, y, width, height = (int(geometry[field]) for field in ["X", "Y", "WIDTH", "HEIGHT"])
        return x, y, x + width, y + height

    def picture(self) -> Image.Image:
        return ImageGrab.grab(self.box(), xdisplay=desktop()["DISPLAY"])

    def has_color(self, x: int, y: int, color: str) -> bool:
        return self.picture().getpixel((x, y)) == ImageColor.getrgb(color)

    def looks_like(self, expected: Image.Image) -> bool:
        picture = self.picture()
        if picture.size != expected.size:
            return False
        difference = ImageChops.difference(picture, expected.convert("RGB"))
        return max(ImageStat.Stat(difference).mean) < 0.5

    def point_at(self, x: float, y: float) -> None:
        xdotool("mousemove", "--window", self.number, round(x), round(y))

    def click(self, x: float, y: float) -> None:
        self.point_at(x, y)
        xdotool("click", 1)

    def keep_picture(self, name: str) -> None:
        (WORK / "pictures").mkdir(exist_ok=True)
        self.picture().save(WORK / "pictures" / f"{name}.png")


class WineTest(unittest.TestCase):
    """Each test has a folder of its own on drive C, with a space and an accent in its name."""

    maxDiff = None

    def setUp(self) -> None:
        desktop()
        self.root = Path(tempfile.mkdtemp(dir=PREFIX / "drive_c"))
        self.addCleanup(shutil.rmtree, self.root)
        self.folder = self.root / "Élève 1"
        self.folder.mkdir()
        self.log = self.root / "log.txt"
        self.log.touch()
        self.status_file = self.root / "status.txt"
        # Wine opens an address with xdg-open. This one only notes it.
        browser = self.root / "xdg-open"
        browser.write_text(f'#!/bin/sh\necho "browser: $1" >> "{self.log}"\n')
        browser.chmod(0o755)
        self.environment = desktop() | {
            "PATH": f"{self.root}:{os.environ['PATH']}",
            "ENGINE_DATA_HOME": self.on_windows(self.root / "data"),
            "STATUS_FILE": self.on_windows(self.status_file),
        }

    def on_windows(self, path: Path) -> str:
        return "C:\\" + str(path.relative_to(PREFIX / "drive_c")).replace("/", "\\")

    def write(self, path: str, text: str) -> None:
        """Saves in place, with Windows' line ends, as Notepad does."""
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, newline="\r\n")

    def read(self, path: str) -> str:
        return (self.folder / path).read_text()

    def finish(self, command: list[object], **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=self.environment | environment,
            input="",
            capture_output=True,
            text=True,
            timeout=DEADLINE,
        )

    def noted_status(self) -> int:
        """The exit status of the program that `NOTE_STATUS` has run."""
        status = int(self.status_file.read_text())
        self.status_file.unlink()
        return status

    def finish_on_windows(self, *words: object, **environment: str) -> subprocess.CompletedProcess[str]:
        """Runs a Windows program to its end. The result has that program's status, and not Wine's."""
        run = self.finish(["wine", NOTE_STATUS, *words], **environment)
        run.returncode = self.noted_status()
        return run

    def output_of(self, run: subprocess.CompletedProcess[str]) -> str:
        """What was printed, by a run that went well and had nothing to warn of."""
        self.assertEqual((run.returncode, run.stderr), (0, ""), run.stdout)
        return run.stdout

    def engine(self, *words: object) -> str:
        return self.output_of(self.finish_on_windows(ENGINE, *words))

    def engine_on_linux(self, *words: object) -> str:
        return self.output_of(self.finish([LINUX_ENGINE, *words], ENGINE_DATA_HOME=str(self.root / "linux-data")))

    def start(self, *words: object, **environment: str) -> subprocess.Popen[bytes]:
        """Starts a Windows program, which writes to the log."""
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                ["wine", *map(str, words)],
                cwd=self.folder,
                env=self.environment | environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def double_click(self, program: object, *words: str, **environment: str) -> None:
        """Starts a program as Explorer does: in its own folder, with no console but its own, and nothing redirected."""
        self.start("start", "/unix", program, *words, **environment)
        self.end_after_test(program)

    def end_after_test(self, program: object) -> None:
        """For a program that another one has started."""
        self.addCleanup(self.finish, ["wine", "taskkill", "/f", "/im", Path(str(program)).name])

    def until(self, what: str, condition):
        """Returns the first true value of `condition`."""
        start = time.monotonic()
        while not (value := condition()):
            if time.monotonic() - start > DEADLINE:
                ImageGrab.grab(xdisplay=desktop()["DISPLAY"]).save(WORK / "failure.png")
                self.fail(f"waited in vain for {what}; see {WORK}/failure.png\n{self.log.read_text()}")
            time.sleep(0.1)
        return value

    def prints(self, text: str) -> None:
        self.until(repr(text), lambda: text in self.log.read_text())

    def printed_address(self, rank: int = 0) -> str:
        found = self.until("an address", lambda: re.findall(r"^(http://\S+)\n", self.log.read_text(), re.M)[rank:])
        self.assertTrue(found[0].startswith("http://127.0.0.1:"), found[0])
        return found[0].split("?")[0]

    def window(self, title: str) -> Window:
        search = ["search", "--onlyvisible", "--name", title]
        window = Window(self.until(f"the window {title}", lambda: xdotool(*search).split())[0])
        # There is no window manager to do this.
        xdotool("windowfocus", window.number)
        return window

    def play(self, game: str, *options: str) -> Window:
        self.start(ENGINE, "play", game, *options, *([] if PATIENT[0] in options else PATIENT))
        return self.window(r"\.lua$")

    def shows(self, window: Window, color: str, x: int = 5, y: int = 300) -> None:
        self.until(f"{color} at {x}, {y}", lambda: window.has_color(x, y, color))

    def message_box(self, title: str, picture: str) -> str:
        """Waits for one, closes it, and returns its text."""
        window = self.window(f"^{title}$")
        self.until("its text", lambda: len(window.picture().getcolors(1 << 24)) > 8)
        window.keep_picture(picture)
        return self.until("a message box", lambda: self.finish(["wine", CLOSE_BOX]).stdout)
