"""A frame that redraws only what has changed must be the same as one that redraws everything."""

import pygame
import pytest

from pacman_nodes import Direction, Game
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.stage.stage import Stage


def differing_frames(level, ticks, size=(420, 400)):
    """The ticks on which they differ, and the number of frames that were redrawn in part."""
    game, bot = Game(levels=[level]), GoodBot(0)
    observer = Observer(game)
    stages = [Stage(observer.board, observer.snapshot) for _ in range(2)]
    surfaces = [pygame.Surface(size, 0, 32) for _ in stages]
    differing, partial = [], 0
    for _ in range(ticks):
        happened = game.step(bot(game))
        observer.update(happened)
        partial += stages[1].dirty is not None
        for stage, surface, untouched in zip(stages, surfaces, (False, True), strict=True):
            stage.follow(observer.board, observer.snapshot, happened)
            stage.rival = (game.tick / 40 % 20, 5), Direction.RIGHT
            stage.draw(surface, Settings(), 0.5, untouched)
        if pygame.image.tobytes(surfaces[0], "RGB") != pygame.image.tobytes(surfaces[1], "RGB"):
            differing.append(game.tick)
    return differing, partial


@pytest.mark.parametrize("level", [1, *(f"campaign:{number}" for number in (7, 11, 15, 16, 17, 19))])
def test_nothing_is_left_behind(level):
    differing, partial = differing_frames(level, 900)
    assert differing == []
    assert partial > 500


def test_a_pause_and_a_notice_leave_nothing_behind(ui):
    game = ui.play(1)
    ui.until(lambda: game.playing)
    ui.tap("p", "p")
    ui.app.notices.add("Word " * 60)
    ui.until(lambda: not ui.app.notices.waiting and ui.scene.stage.dirty)
    ui.frame()
    shown = ui.surface.get_buffer().raw
    ui.app.stale = True
    ui.frame(0)
    assert ui.surface.get_buffer().raw == shown
