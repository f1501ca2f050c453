"""`LevelNodes`, the class that every level extends."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from os import PathLike

from pacman_nodes.features.gate import GatedWays
from pacman_nodes.features.ghost import ghost_names
from pacman_nodes.features.maze import POWER_LETTER
from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import Text
from pacman_nodes.loading.hooks import LevelHooks, run_hooks
from pacman_nodes.loading.near_misses import ignored_names, misplaced_features
from pacman_nodes.loading.reading import read_texts
from pacman_nodes.maze.geometry import Direction, Position, Tile
from pacman_nodes.maze.nodes import PACMAN, NodeName, SpotName
from pacman_nodes.maze.source import Source, remember_files


class LevelNodes(LevelHooks):
    """A level as one entity knows it. Set the attributes in a subclass; None means "work it out"."""

    maze_file: str | PathLike[str] | Text | None = None
    pellet_file: str | PathLike[str] | Text | None = None
    portals: Collection[Sequence[NodeName | Direction]] = ()
    pacman_start: SpotName | None = None
    home_entrance: SpotName | None = None
    ghost_one_way: Collection[Sequence[NodeName]] = ()
    ghost_starts: Mapping[str, NodeName] | None = None

    title: str | None = None
    wall_color: Sequence[int] | str | None = None
    scatter_targets: Mapping[str, Position | NodeName] | None = None
    fruit_spot: SpotName | None = None
    slow_edges: Collection[Sequence[NodeName]] | None = None
    ghosts: Collection[str] | None = None
    pacman_direction: Direction | None = None

    _for_builder = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        remember_files(cls)

    def __init__(self, entity: str = PACMAN) -> None:
        source, entities = Source(type(self)), (PACMAN, *ghost_names(type(self)))
        if entity not in entities:
            raise ValueError(f"there is no entity {entity!r}; they are {', '.join(entities)}")
        if misplaced := [source.problem(name, message) for name, message in misplaced_features(type(self))]:
            raise LevelError(misplaced)
        super().__init__()
        self.entity = entity
        self.entrance = None
        problems = [source.problem(name, message) for name, message in ignored_names(self)]
        state = self._load_state = read_texts(self, source, problems)
        self.pellets: set[Tile] = set(state.pellets.plain if state.pellets else ())
        self.power_pellets: set[Tile] = set(state.pellets.power if state.pellets else ())
        self._node_wiring.layout = layout = state.layout
        if state.fills_paths:
            self.pellets.update(layout.floor.keys() - layout.letters.keys())
        self.power_pellets.update(layout.lettered.get(POWER_LETTER, ()))
        self.pellets.difference_update(layout.lettered.get(POWER_LETTER, ()))
        run_hooks(self)
        if self._for_builder:
            return
        if state.problems:
            raise LevelError(state.problems)
        # An author sees the nodes as the level begins. The builder needs them with every gate open.
        for number, way in GatedWays(state.attributes, self.node_dict, state.layout, entity).shut_at_first():
            self.node_dict[number].hidden.add(way)


def load_for_builder(level_class: type[LevelNodes], entity: str) -> LevelNodes:
    """Load a level as far as it can be, so that the checks can find its other mistakes."""
    level = object.__new__(level_class)
    level._for_builder = True
    level_class.__init__(level, entity)
    if not hasattr(level, "_load_state") or level.entity != entity:
        raise MisuseError("__init__ must call super().__init__(entity)")
    return level
