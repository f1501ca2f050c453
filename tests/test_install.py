import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import run_command

import pacman_nodes

ROOT = Path(__file__).parent.parent
BUILT_IN = len([file for file in (ROOT / "levels").glob("*.py") if not file.name.startswith("_")])


def run_installed(folder, *arguments, cwd):
    return run_command(*arguments, cwd=cwd, env=os.environ | {"PYTHONPATH": str(folder)})


def test_the_wheel_holds_every_module_and_nothing_at_the_top(installed):
    assert {path.name for path in installed.iterdir() if "dist-info" not in path.name} == {"bin", "pacman_nodes"}
    for folder, inside in (("pacman_nodes", ""), ("levels", "levels"), ("data", "data")):
        for file in (ROOT / folder).rglob("*"):
            if file.suffix in (".py", ".txt", ".yaml"):
                assert (installed / "pacman_nodes" / inside / file.relative_to(ROOT / folder)).is_file()


def test_it_runs_from_any_folder(installed, tmp_path):
    assert run_installed(installed, "--version", cwd=tmp_path).stdout == f"pacman-nodes {pacman_nodes.__version__}\n"
    assert "playtest" in run_installed(installed, "--help", cwd=tmp_path).stdout
    numbers = range(1, BUILT_IN + 1)
    assert run_installed(installed, "check", *numbers, cwd=tmp_path).stdout.count(": ok") == BUILT_IN


def test_a_class_dropped_into_levels_joins_the_game_among_stray_files(installed, tmp_path):
    copy = shutil.copytree(installed, tmp_path / "site")
    levels = copy / "pacman_nodes" / "levels"
    assert run_installed(copy, "new", "attic", "-o", levels, cwd=tmp_path).returncode == 0
    for stray in (".DS_Store", "._level1.py", "level1.py~", "notes.txt", "zz_helpers.py"):
        (levels / stray).write_text("x = 1")
    listed = run_installed(copy, "levels", cwd=tmp_path).stdout.splitlines()
    assert len(listed) == BUILT_IN + 1
    assert listed[-1].split()[:2] == [str(BUILT_IN + 1), "Attic"]
    script = f"from pacman_nodes import *; n = {BUILT_IN + 1}; "
    script += "print(Game(start_level=n).pellets == load_level(n)().pellets)"
    environment = os.environ | {"PYTHONPATH": str(copy)}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment).strip() == b"True"


def test_the_package_imports_without_pygame():
    script = "import sys, pacman_nodes; pacman_nodes.Game().step(); print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"


def test_a_wrong_call_exits_with_2():
    assert run_command("play", "--difficulty", "brutal").returncode == 2
    assert run_command("dance").returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("command", [(), ("play",), ("design", "1")])
def test_without_a_display_it_says_so(command):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    result = run_command(*command, env={name: value for name, value in os.environ.items() if name not in hidden})
    assert result.returncode == 1
    assert "no display" in result.stderr
    assert "Traceback" not in result.stderr
