"""What a built board adds to the draft that it was built from.

The window paints the walls and pellets of the draft at once, and lays this over them when the build arrives.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from pacman_nodes.features import feature_facts
from pacman_nodes.features.ghost import own_ghosts
from pacman_nodes.loading.description import BoardDescription, GhostDescription, describe
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.graph import GatedGraph
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.scenery import Piece, Scenery, scenery_of
from pacman_nodes.ui.features import pictures_of
from pacman_nodes.ui.features.picture import FeaturePicture
from pacman_nodes.workshop.draft import Draft, TileEdge
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between, shifted, shifted_tiles


@dataclass(eq=False)
class BoardView:
    shift: Tile  # This is the shift of its draft.
    board: BoardDescription
    graphs: dict[tuple[str, bool], GatedGraph]  # Each entity has one, and a ghost another for his way home.
    features: list[FeaturePicture]
    pieces: dict[Tile, list[Piece]]
    added_floor: set[Tile]  # Hooks have added these, and likewise the pellets.
    added_pellets: frozenset[Tile]
    added_power_pellets: frozenset[Tile]
    missing_pellets: set[Tile]
    wall_gaps: set[Tile]  # These are at the mouths of portals.
    named_ghosts: list[str]  # These are the level's own who stand on the maze.
    one_way: list[TileEdge]
    facts: dict[str, list[str]]  # These are about the features, by topic.

    @cached_property
    def ghosts(self) -> dict[str, GhostDescription]:
        return {ghost.spec.name: ghost for ghost in self.board.ghosts}


def view_of(board: Board, draft: Draft) -> BoardView:
    described, nodes = describe(board), board.layout.nodes
    scenery = scenery_of(described)
    graphs = dict.fromkeys([(PACMAN, False), (PACMAN, True)], board.pacman_gated)
    for name, ghost in board.ghosts.items():
        graphs |= {(name, False): ghost.gated, (name, True): GatedGraph(ghost.homeward)}
    drawn = set(draft.floor) if draft.fills_paths else draft.pellets
    # Paths fill with pellets only as far as Pac-Man can go. Until he has a start, they all count.
    pellets = frozenset(drawn) if draft.fills_paths and not board.start else board.pellets
    return BoardView(
        draft.shift,
        described,
        graphs,
        pictures_of(described),
        scenery.pieces,
        added_floor=scenery.floor - draft.floor.keys() - _home_floor(draft),
        added_pellets=pellets - drawn,
        added_power_pellets=board.power_pellets - draft.power_pellets,
        missing_pellets=drawn - pellets,
        wall_gaps=Scenery(scenery.floor).walls - scenery.walls,
        named_ghosts=[name for name in own_ghosts(board) if name in board.attributes.ghost_starts],
        one_way=[
            (nodes[start], nodes[end]) for start, end in board.attributes.ghost_one_way if {start, end} <= nodes.keys()
        ],
        facts=feature_facts(board) if board.attributes.has_features else {},
    )


class DraftScenery(Scenery):
    """The walls and pellets of a draft as it is now, with what the build of an earlier one has added."""

    def __init__(self, draft: Draft, view: BoardView | None) -> None:
        self.draft, self.view = draft, view
        by = shift_between(view.shift, draft.shift) if view else NO_SHIFT
        super().__init__({*draft.floor, *_home_floor(draft), *shifted_tiles(view.added_floor if view else set(), by)})
        self.plain_pellets = set(draft.floor if draft.fills_paths else draft.pellets)
        self.power_pellets = set(draft.power_pellets)
        if view:
            self.walls -= shifted_tiles(view.wall_gaps, by)
            self.pieces = {shifted(tile, by): pieces for tile, pieces in view.pieces.items()}
            self.plain_pellets |= shifted_tiles(set(view.added_pellets), by)
            self.plain_pellets -= shifted_tiles(view.missing_pellets, by)
            self.power_pellets |= shifted_tiles(set(view.added_power_pellets), by)
        self.plain_pellets -= self.power_pellets


def _home_floor(draft: Draft) -> set[Tile]:
    return {*draft.home.block.grown(-1).tiles(), *draft.home.door} if draft.home else set()
