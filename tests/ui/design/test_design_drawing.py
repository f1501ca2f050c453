"""Making a level in the window from a blank page, with the tools that a paint program has."""

import pygame
import pytest
from designing import drag, notices, open_design

from pacman_nodes import load_level
from pacman_nodes.files.problems import InputError
from pacman_nodes.workshop.copies import start_blank_level
from pacman_nodes.workshop.editor.document import Document

CTRL = pygame.KMOD_LCTRL


@pytest.fixture
def blank(ui, tmp_path):
    design = open_design(ui, start_blank_level(tmp_path, 15, 11))
    yield design
    design.closed()


def test_a_blank_page_is_drawn_on_saved_and_played(ui, blank):
    assert (blank.document.draft.width, blank.document.draft.height, blank.document.broken) == (15, 11, ())
    drag(ui, (1, 1), (9, 1))
    ui.tap("5")
    drag(ui, (1, 1), (1, 1))
    ui.tap("s", mod=CTRL)
    assert (notices(ui), len(load_level(blank.document.path)().node_dict)) == ("Saved.", 2)
    ui.tap("p")
    assert ui.scene.game.pellets_left == 8


def test_a_page_that_is_wiped_and_saved_opens_again(ui, blank):
    for button in (1, 3):
        drag(ui, (1, 1), (9, 1), button)
        ui.tap("s", mod=CTRL)
    again = Document(blank.document.path)
    assert (again.broken, again.draft.floor, again.draft.width) == ((), {}, 15)


@pytest.mark.parametrize("size", [(4, 20), (20, 257)])
def test_a_blank_page_has_limits(tmp_path, size):
    with pytest.raises(InputError, match="5 to 256"):
        start_blank_level(tmp_path, *size)
