"""The installed game in a real window, worked by its keys and the mouse."""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import time
from array import array
from pathlib import Path

import pytest
from helpers import dedent, run_command

from pacman_nodes import load_level
from pacman_nodes.saves.progress import ProgressKey, ProgressStore
from pacman_nodes.workshop.packs.pack import Pack

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
SCREEN = 1366, 768
PANEL = (20, 23, 46)


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Desk:
    """An X server of our own, and the game on it."""

    def __init__(self, installed, folder):
        self.installed, self.folder = installed, folder
        self.game = None
        reader, writer = os.pipe()
        screen = ["-screen", "0", "{}x{}x24".format(*SCREEN), "-fbdir", folder, "-nolisten", "tcp", "-noreset"]
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), *screen], pass_fds=[writer], stderr=subprocess.DEVNULL
        )
        os.close(writer)
        with os.fdopen(reader) as number:
            self.environment = os.environ | {
                "DISPLAY": f":{number.readline().strip()}",
                "PYTHONPATH": str(installed),
                "SDL_VIDEODRIVER": "x11",
                "SDL_AUDIODRIVER": "disk",
                "SDL_DISKAUDIOFILE": str(folder / "sound.raw"),
            }

    def start(self, *arguments):
        command = [sys.executable, self.installed / "bin" / "pacman-nodes", *arguments]
        self.game = subprocess.Popen(command, env=self.environment, cwd=self.folder)
        self.window = self.do("search", "--sync", "--onlyvisible", "--pid", self.game.pid).strip()
        self.do("windowfocus", "--sync", self.window)
        wait_for(lambda: any(self.pixel(x, 300) != (0, 0, 0) for x in range(0, self.size()[0], 50)), "the first frame")

    def do(self, *arguments):
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=self.environment, text=True, timeout=60)

    def geometry(self):
        lines = self.do("getwindowgeometry", "--shell", self.window).split()
        return {name: int(value) for name, value in (line.split("=") for line in lines)}

    def size(self):
        geometry = self.geometry()
        return geometry["WIDTH"], geometry["HEIGHT"]

    def on_page(self, x, y):
        """The pixel at a place on the menus' grid of 28 x 37 units."""
        width, height = self.size()
        return round(width / 2 + x * height / 37), round(y * height / 37)

    def pixel(self, x, y):
        geometry = self.geometry()
        with (self.folder / "Xvfb_screen0").open("rb") as screen:
            header = struct.unpack(">25I", screen.read(100))
            screen.seek(header[0] + 12 * header[19] + (geometry["Y"] + y) * header[12] + (geometry["X"] + x) * 4)
            return tuple(screen.read(3))[::-1]

    def keys(self, *keys):
        self.do("key", "--delay", 120, *keys)

    def point(self, x, y):
        self.do("mousemove", "--window", self.window, round(x), round(y), "sleep", 0.1)

    def click(self, x, y):
        self.point(x, y)
        self.do("click", 1, "sleep", 0.2)

    def close(self):
        for process in (self.game, self.server):
            if process:
                process.kill()
                process.wait()


@pytest.fixture
def desk(installed, tmp_path):
    desk = Desk(installed, tmp_path)
    yield desk
    desk.close()


def write_level(folder, name, maze, pellets, attributes):
    folder.mkdir(exist_ok=True)
    (folder / f"{name}_maze.txt").write_text(dedent(maze))
    (folder / f"{name}_pellets.txt").write_text(dedent(pellets))
    lines = [f"maze_file = '{name}_maze.txt'", f"pellet_file = '{name}_pellets.txt'", *attributes]
    body = "".join(f"    {line}\n" for line in lines)
    (folder / f"{name}.py").write_text(f"from pacman_nodes import LevelNodes\n\nclass Mine(LevelNodes):\n{body}")
    return folder / f"{name}.py"


def test_from_the_title_screen_to_a_name_that_outlasts_a_restart(desk, home):
    # He faces a wall, so only a key can get him four pellets and a cherry. The last is behind the ghost.
    attributes = ["pacman_start = 1", "pacman_direction = 'left'", "ghost_starts = {'blinky': 2}"]
    write_level(home / "levels", "trap", "+ - - - - - - - - - - - + +", ". p p p p . . . . . . . . p", attributes)
    (home / "settings.yaml").write_text("difficulty: arcade\n")
    desk.start()
    assert desk.size()[1] < SCREEN[1]
    desk.click(*desk.on_page(0, 28.6))  # More
    desk.keys(
        "Up", "Up", "Return", "Right", "Right", "Right", "Escape"
    )  # The difficulty goes from arcade round to hard.
    wait_for(lambda: "difficulty: hard" in (home / "settings.yaml").read_text(), "the difficulty to be saved")
    desk.click(*desk.on_page(0, 23))  # Levels
    desk.click(*desk.on_page(8.8, 18))  # the sixth card
    desk.keys("Return")
    desk.do("keydown", "d")
    wait_for(lambda: desk.pixel(*desk.on_page(-10, 15)) == PANEL, "the name field")
    desk.do("sleep", 0.3, "keyup", "d")
    desk.do("type", "--delay", 80, "NO 007")
    desk.keys("Return")
    wait_for(lambda: (home / "scores.sqlite3").exists(), "the score to be saved")
    desk.keys("Escape", "Escape", "Escape", "Escape", "Return")
    assert desk.game.wait(30) == 0

    samples = array("h", (desk.folder / "sound.raw").read_bytes())
    assert 2000 < max(samples) < 32767
    (row,) = json.loads(run_command("scores", "--json").stdout)
    assert (row["name"], row["score"], row["difficulty"], row["level"]) == ("NO 007", 90, "hard", 1)

    desk.start()
    desk.click(*desk.on_page(0, 28.6))  # More
    desk.click(*desk.on_page(0, 25.8))  # Leaderboard
    wait_for(lambda: desk.pixel(*desk.on_page(-12.8, 10.6)) == PANEL, "the table")
    name = [desk.pixel(*desk.on_page(x / 8, 10.6)) for x in range(-84, -60)]
    assert any(min(color) > 150 for color in name)


def test_a_pack_is_played_from_its_map_and_its_medals_outlast_the_window(desk, home):
    attributes = ["pacman_start = 1", "pacman_direction = 'left'"]
    levels = [write_level(desk.folder, name, "+ - - - +", ". p p", attributes) for name in ("one", "two")]
    assert run_command("pack", *levels, "-o", desk.folder / "walk.zip").returncode == 0
    desk.start("play", "walk.zip")
    desk.click(*desk.on_page(-5.7, 18))  # the first level
    desk.keys("Return")
    progress = ProgressStore(home / "progress.sqlite3", print)
    key = ProgressKey(Pack(desk.folder / "walk.zip").identity.campaign, "medium", "")
    for cleared in (["one"], ["one", "two"]):
        desk.do("keydown", "d")
        wait_for(lambda: list(progress.records(key)) == cleared, "a clear")  # noqa: B023
        desk.do("keyup", "d")
        wait_for(lambda: desk.pixel(*desk.on_page(4, 26)) == PANEL, "the result")
        desk.keys("Return")
    wait_for(lambda: desk.pixel(*desk.on_page(6, 33.6)) == PANEL, "the ending")


def test_a_corridor_drawn_with_the_mouse_is_saved_and_played(desk):
    from pacman_nodes.maze.geometry import Box
    from pacman_nodes.ui.art.painter import Camera

    maze = """
        . . . . . . .
        . + - - - + .
        . | . . . . .
        . | . . . . .
        . + - - - + .
        . . . . . . .
        """
    path = write_level(desk.folder, "hook", maze, ". .\n. .\n. .\n. .\n. . . . . p", ["pacman_start = 2"])
    desk.start("design", path)
    width, height = desk.size()
    unit = min(width / 48, height / 36)
    left = int(9.5 * unit)
    camera = Camera.fitting(
        Box(0, 0, 6, 5).grown(2), (width - left - round(12.5 * unit), height - round(1.5 * unit)), 48
    )
    x, top = camera.pixel((5, 1))
    desk.point(left + x, top)
    desk.do("mousedown", 1)
    desk.point(left + x, top + 3 * camera.size)
    desk.do("mouseup", 1, "sleep", 0.2)
    desk.keys("ctrl+s")
    wait_for(lambda: len(load_level(path)().node_dict[2].neighbors) == 2, "the corridor to be saved")

    def designing():
        return desk.pixel(2, height // 2) == PANEL

    # The only pellet is down the new corridor, and eating it brings the design window back.
    desk.keys("p")
    wait_for(lambda: not designing(), "the game to start")
    desk.do("keydown", "Down")
    wait_for(designing, "the level to be cleared")
    desk.do("keyup", "Down")
    desk.keys("Escape")
    assert desk.game.wait(30) == 0


def test_sigterm_ends_it_and_the_size_is_there_next_time(desk):
    desk.start()
    desk.do("windowsize", "--sync", desk.window, 700, 500, "sleep", 0.5)
    desk.game.send_signal(signal.SIGTERM)
    assert desk.game.wait(30) == 0
    desk.start()
    assert desk.size() == (700, 500)


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize(("layout", "labels"), [("fr", "Z Q , W"), ("ch", "W A M Y"), ("us", "W A M Z")])
def test_keys_work_and_are_named_as_they_are_printed(desk, layout, labels):
    script = """
        import os, subprocess, sys, time
        from pathlib import Path
        from driver import Driver
        from pacman_nodes.ui.controls import label_of
        from pacman_nodes.ui.design.scene import design_scene

        ui = Driver()
        print(*(label_of("keys", name) for name in "wamz"))
        ui.app.push(design_scene(ui.app, Path(sys.argv[1])))
        subprocess.run(f"xdotool search --sync --onlyvisible --pid {os.getpid()} windowfocus --sync".split())
        for _ in range(10):
            time.sleep(0.03)
            ui.frame()
        for key in ("minus", "plus", "6", "1"):
            before = ui.scene.canvas.camera.size, ui.scene.toolbox.tool
            subprocess.run(["xdotool", "key", key])
            while (ui.scene.canvas.camera.size, ui.scene.toolbox.tool) == before:
                ui.frame()
            size = ui.scene.canvas.camera.size
            print("in" if size > before[0] else "out" if size < before[0] else ui.scene.toolbox.tool.label)
        ui.close()
        """
    level = write_level(desk.folder, "line", "+ - - - +", ". p p", ["pacman_start = 1"])
    subprocess.run(["setxkbmap", layout], env=desk.environment, check=True)
    command = [sys.executable, "-c", dedent(script), level]
    output = subprocess.check_output(
        command, env=desk.environment, cwd=Path(__file__).parents[1], text=True, timeout=60
    )
    assert output.splitlines() == [labels, "out", "in", "Home", "Corridor"]
