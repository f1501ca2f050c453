import io
import string

import pygame
import pytest
from helpers import draw_level

from pacman_nodes import Direction, load_level
from pacman_nodes.game.rules.schema import Looks
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.description import describe
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import fruit
from pacman_nodes.ui.art.glyphs import strokes_of
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.scenery import Door, Fence, PortalMark, scenery_of
from pacman_nodes.ui.pictures import heatmap_png, nodes_png


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def scenery(level):
    return scenery_of(describe(board_of(level)))


def tiles_with(scenery, kind):
    return {
        tile
        for tile, pieces in scenery.pieces.items()
        if any(type(piece) is kind and not getattr(piece, "jamb", False) for piece in pieces)
    }


def test_the_classic_boards_walls_door_and_mouths_come_from_its_graph():
    classic = scenery(load_level(1))
    assert classic.bounds == (0, 0, 27, 30)
    assert {(0, 0), (3, 3), (10, 14), (13, 16)} <= classic.walls
    assert not {(1, 1), (0, 14), (13, 14), (2, 11)} & classic.walls
    assert (tiles_with(classic, Door), tiles_with(classic, PortalMark)) == ({(13, 12), (14, 12)}, {(0, 14), (27, 14)})


def test_a_passage_that_only_ghosts_know_has_doors():
    assert {(8, 5), (8, 9), (28, 5), (28, 9)} < tiles_with(scenery(load_level(3)), Door)


def test_paths_side_by_side_have_a_fence_and_an_open_room_has_none():
    assert tiles_with(scenery(draw_level("+ - +\n+ - +", "p", pacman_start=2)), Fence) == {(1, 0), (1, 1)}
    assert tiles_with(scenery(draw_level("+ + +\n+ + +", "p", pacman_start=2)), Fence) == set()


def test_the_lettering_has_all_of_ascii_and_common_accents():
    assert all(map(strokes_of, string.ascii_letters + string.digits + string.punctuation + "ëéÅñçßø"))


@pytest.mark.parametrize("text", ["Жук", "名前", "🙂", "a\x00\u200b\udc80b", "\u0301x"])
def test_any_text_can_be_written(text):
    surface = pygame.Surface((200, 60), 0, 32)
    write(surface, text, (10, 30), 20)
    assert pygame.mask.from_threshold(surface, (0, 0, 0), (1, 1, 1)).count() < 200 * 60


def test_long_text_is_cut_or_wrapped_to_fit():
    text = "some words and then " + "w" * 60
    assert width_of(fitted(text, 12, 150), 12) <= 150
    assert all(width_of(line, 12) <= 150 for line in wrapped(text, 12, 150))
    assert "".join(wrapped(text, 12, 150)).replace(" ", "") == text.replace(" ", "")


def test_every_state_has_a_picture_of_its_own():
    pictures = [sprites.pacman(40, way, chomp) for way in Direction for chomp in (1, 3)]
    pictures += [
        sprites.ghost(40, CLASSIC_GHOSTS["inky"], way, feet, "normal", False) for way in Direction for feet in (0, 1)
    ]
    pictures += [sprites.frightened_ghost(40, 0, flashing) for flashing in (False, True)]
    pictures += [sprites.ghost(40, CLASSIC_GHOSTS["inky"], Direction.UP, 0, "eyes", False)]
    pictures += [sprites.dying_pacman(40, frame) for frame in range(sprites.DEATH_FRAMES)]
    pictures += [fruit(40, kind) for kind in Looks.__args__]
    assert len(set(map(pixels, pictures))) == len(pictures)


def test_in_the_colour_blind_palette_ghosts_differ_by_a_mark_too():
    def mark(spec):
        picture = sprites.ghost(40, spec, Direction.UP, 0, "normal", True)
        return pixels(pygame.mask.from_threshold(picture, BACKGROUND, (3, 3, 3, 255)).to_surface())

    assert len(set(map(mark, CLASSIC_GHOSTS.values()))) == 4


def test_pictures_show_the_entity_and_the_deaths():
    board = board_of(load_level(1))
    assert pygame.image.load(io.BytesIO(nodes_png(board, "inky"))).width > 1000
    assert nodes_png(board, "inky") != nodes_png(board, "pacman")
    assert heatmap_png(board, [(1, 1)]) != heatmap_png(board, [(26, 1)])
