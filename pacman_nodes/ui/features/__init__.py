"""The pictures of a level's features. Each kind that has a look of its own has a module here."""

from __future__ import annotations

from pygame import Surface

from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.ui.art.painter import Camera, DirtySurface
from pacman_nodes.ui.features.gate import GatePicture
from pacman_nodes.ui.features.ghost import GhostPicture
from pacman_nodes.ui.features.goal import GoalPicture
from pacman_nodes.ui.features.picture import FeaturePicture, SpritePicture, Still


def pictures_of(board: BoardDescription) -> list[FeaturePicture]:
    """Make the pictures that a board needs, in the order in which they are drawn."""
    return [
        *([GhostPicture(board)] if any(ghost.patrol or ghost.wakes_within for ghost in board.ghosts) else []),
        *([GatePicture(board)] if board.gates else []),
        *([GoalPicture(board)] if board.goal or board.keys else []),
        SpritePicture(board),
    ]


def draw_features(surface: Surface, pictures: list[FeaturePicture], camera: Camera, still: Still = Still()) -> None:  # noqa: B008
    for picture in pictures:
        picture.draw_still(DirtySurface(surface, camera), still)
