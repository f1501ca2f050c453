import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pacman_nodes.files.scripts import end_program

ROOT = Path(__file__).parent.parent

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", PYTHONUTF8="1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The folder for settings, scores and levels, so that no test touches the real ones."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PACMAN_NODES_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def forget_bots():
    """A bot's file keeps what it has imported until the process ends, which would reach into the next test."""
    yield
    end_program()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder into which a wheel, itself built from an sdist, is installed. Its path has a space and an accent."""
    work = tmp_path_factory.mktemp("build")
    source, target = work / "source", work / "jeux vidéo"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__"))
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", work, source], check=True, capture_output=True
    )
    (wheel,) = work.glob("*.whl")
    install = ["pip", "install", "--no-deps", "--no-index", "--target", target, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    return target


@pytest.fixture
def ui():
    """The app on its title screen."""
    from driver import Driver

    driver = Driver()
    yield driver
    driver.close()
