"""`LevelNodes`, the class that every level extends."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from os import PathLike

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import Direction, Position, Tile
from pacman_nodes.maze.level.hooks import LevelHooks
from pacman_nodes.maze.level.near_misses import ignored_names
from pacman_nodes.maze.level.read_texts import read_texts
from pacman_nodes.maze.level.run_hooks import run_hooks
from pacman_nodes.maze.level.source import Source, remember_files
from pacman_nodes.maze.nodes import ENTITIES, PACMAN


class LevelNodes(LevelHooks):
    """A level as one entity knows it. Set the attributes in a subclass; None means "work it out"."""

    maze_file: str | PathLike[str] | Text | None = None
    pellet_file: str | PathLike[str] | Text | None = None
    portals: Collection[Sequence[int | Direction]] = ()
    pacman_start: int | Sequence[int] | None = None
    home_entrance: int | Sequence[int] | None = None
    ghost_one_way: Collection[Sequence[int]] = ()
    ghost_starts: Mapping[str, int] | None = None

    title: str | None = None
    wall_color: Sequence[int] | str | None = None
    scatter_targets: Mapping[str, Position | int] | None = None
    fruit_spot: int | Sequence[int] | None = None
    slow_edges: Collection[Sequence[int]] | None = None
    ghosts: Collection[str] | None = None
    pacman_direction: Direction | None = None

    _raises_problems = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        remember_files(cls)

    def __init__(self, entity: str = PACMAN) -> None:
        if entity not in ENTITIES:
            raise ValueError(f"there is no entity {entity!r}; they are {', '.join(ENTITIES)}")
        super().__init__()
        self.entity = entity
        self.entrance = None
        source = Source(type(self))
        problems = [source.problem(name, message) for name, message in ignored_names(self)]
        state = self._load_state = read_texts(self, source, problems)
        self.pellets: set[Tile] = set(state.pellets.plain if state.pellets else ())
        self.power_pellets: set[Tile] = set(state.pellets.power if state.pellets else ())
        run_hooks(self)
        if state.problems and self._raises_problems:
            raise LevelError(state.problems)


def load_despite_problems(level_class: type[LevelNodes], entity: str) -> LevelNodes:
    """Like `level_class(entity)`, but it goes as far as it can, so that the checks can find the other mistakes."""
    level = object.__new__(level_class)
    level._raises_problems = False
    level_class.__init__(level, entity)
    if not hasattr(level, "_load_state") or level.entity != entity:
        raise MisuseError("__init__ must call super().__init__(entity)")
    return level
