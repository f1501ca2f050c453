import io
import string

import pygame
import pytest
from helpers import draw_level

from pacman_nodes import Direction, LevelNodes, load_level
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.description import describe
from pacman_nodes.maze.colors import WALL_COLORS
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.schema import Looks
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import fruit
from pacman_nodes.ui.art.glyphs import strokes_of
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.palette import BACKGROUND, FRIGHT, TEXT
from pacman_nodes.ui.art.scenery import (
    BorderDoor,
    Door,
    Fence,
    OneWayArrow,
    PortalMark,
    PortalSign,
    PortalUse,
    scenery_of,
)
from pacman_nodes.ui.art.tiles import piece_picture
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


def hiding(*ways):
    """A base class that hides these (node, direction) pairs from Pac-Man."""

    class Hiding(LevelNodes):
        def set_pac_node(self):
            for node, way in ways:
                self.hide(node, way)
            return super().set_pac_node()

    return Hiding


RING = "1 - - 2 3\n| . . . |\n4 - - - 5"


@pytest.mark.parametrize(
    ("hidden", "arrows", "doors", "border_doors"),
    [
        ([], set(), set(), set()),
        ([(2, "left")], {(0, 0), (1, 0), (2, 0)}, set(), set()),
        ([(1, "right")], {(1, 0), (2, 0), (3, 0)}, set(), set()),
        ([(1, "right"), (2, "left")], set(), {(1, 0), (2, 0)}, set()),
        ([(2, "right"), (3, "left")], set(), set(), {(3, 0), (4, 0)}),
    ],
)
def test_a_player_can_see_where_he_may_go(hidden, arrows, doors, border_doors):
    found = scenery(draw_level(RING, "p", hiding(*hidden), pacman_start=4, ghost_starts={"blinky": 5}))
    assert [tiles_with(found, kind) for kind in (OneWayArrow, Door, BorderDoor)] == [arrows, doors, border_doors]


@pytest.mark.parametrize(
    ("hidden", "uses"),
    [([], ["enter", "enter"]), ([(1, "left")], ["arrive", "enter"]), ([(1, "left"), (3, "right")], ["none", "none"])],
)
def test_a_mouth_shows_whether_pacman_can_go_in(hidden, uses):
    level = draw_level(RING, "p", hiding(*hidden), pacman_start=4, portals=((1, 3),), ghost_starts={"blinky": 5})
    marks = [scenery(level).pieces[tile][0] for tile in ((0, 0), (4, 0))]
    assert [mark.use for mark in marks] == uses
    assert len({pixels(piece_picture(marks[0]._replace(use=use), 24, TEXT)) for use in PortalUse.__args__}) == 3


def test_thirty_pairs_of_portals_can_be_told_apart_without_colour():
    rows = 30
    maze = "\n| . . . .\n".join(["+ - - - +"] * rows)
    level = draw_level(maze, "p", pacman_start=2, portals=tuple((2 * row + 1, 2 * row + 2) for row in range(rows)))
    pieces = scenery(level).pieces

    def shape(tile):
        (sign,) = (piece for piece in pieces[tile] if isinstance(piece, PortalSign))
        ink = pygame.mask.from_threshold(piece_picture(sign, 24, TEXT), BACKGROUND, (40, 40, 40, 255))
        return pixels(ink.to_surface())

    left, right = ([shape((col, 2 * row)) for row in range(rows)] for col in (-1, 5))
    assert left == right
    assert len(set(left)) == rows


def contrast(one, other):
    """As the web's accessibility guidelines define it; 3 is their least for a graphic."""

    def luminance(color):
        return sum(share * (value / 255) ** 2.2 for share, value in zip((0.2126, 0.7152, 0.0722), color, strict=False))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("wall", [*WALL_COLORS, FRIGHT, TEXT, BACKGROUND, (0, 0, 255), (128, 128, 128)])
def test_a_frightened_ghost_stands_out_on_any_wall_colour(wall):
    picture = sprites.frightened_ghost(40, 0, False)
    colors = [color for x in range(40) for y in range(40) if (color := picture.get_at((x, y))).a > 250]
    assert sum(contrast(color, wall) >= 3 for color in colors) > len(colors) / 5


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
