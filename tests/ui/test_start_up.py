"""What the window needs in order to start, and what it lets go of."""

import gc
import os
import sys
import weakref

from helpers import run_command

from pacman_nodes.loading import discovery
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.description import describe
from pacman_nodes.ui.art.scenery import scenery_of


def test_the_scenery_of_earlier_levels_is_freed():
    boards = [describe(board_of(discovery.load_level(number))) for number in (1, 2, 3, "campaign:1")]
    sceneries = [weakref.ref(scenery_of(board)) for board in boards]
    gc.collect()
    assert sceneries[0]() is None
    assert sceneries[2]() is scenery_of(boards[2])


def test_plain_pygame_gets_one_line_on_how_to_mend_it(tmp_path):
    (tmp_path / "pygame.py").write_text("")
    result = run_command("play", env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    assert (result.returncode, result.stderr.count("\n"), "pip install pygame-ce" in result.stderr) == (1, 1, True)
