"""`LevelNodes`, the class that every level extends."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextvars import ContextVar
from os import PathLike
from pathlib import Path
from typing import Any

from pacman_nodes.files.problems import InputError, LevelError, brief
from pacman_nodes.files.scripts import MisuseError, shown_path
from pacman_nodes.files.text import Text, read_text, write_atomically
from pacman_nodes.maze.attributes import AttributeReader, Plan
from pacman_nodes.maze.editing import NodeEditor
from pacman_nodes.maze.geometry import DOWN, LEFT, Direction, Position, Tile, direction_between, midway
from pacman_nodes.maze.home import CENTRE, ENTRANCE, OWN_NODES
from pacman_nodes.maze.layout import Pellets, numbering_text, parse_maze, parse_pellets
from pacman_nodes.maze.nodes import ENTITIES, PACMAN, Node, way_to
from pacman_nodes.maze.source import Source, text_path
from pacman_nodes.maze.spelling import near_misses

# While set, a level with mistakes is built as far as it goes, so that the checks can find the rest.
tolerating: ContextVar[bool] = ContextVar("tolerating", default=False)


class LevelNodes(NodeEditor):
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

    def __init__(self, entity: str = PACMAN) -> None:
        if entity not in ENTITIES:
            raise ValueError(f"there is no entity {entity!r}; they are {', '.join(ENTITIES)}")
        super().__init__()
        self.entity = entity
        self.entrance: Node | None = None
        self._source = Source(type(self))
        self._problems = [
            self._source.problem(name, f"{name} would be ignored; the right spelling is {right}")
            for name, right in near_misses(type(self))
        ]
        self._plan = Plan()
        self._start: Any = None
        self._own_nodes: list[int] = []
        self._shut: set[Direction] = set()
        self._read_texts()
        self.pellets: set[Tile] = set(self._pellets.plain if self._pellets else ())
        self.power_pellets: set[Tile] = set(self._pellets.power if self._pellets else ())
        self._run_hooks()
        if self._problems and not tolerating.get():
            raise LevelError(self._problems)

    def create_node_list(self, dump: str | PathLike[str] | None = None) -> None:
        """Fill `node_dict` from the maze text, and write the numbering to the file `dump` if one is named."""
        self.node_dict = self._layout.new_nodes()
        if dump is not None:
            write_atomically(Path(dump), numbering_text(self._layout))

    def set_portal(self) -> None:
        """Link each pair in `portals`."""
        for first, second, first_way, second_way in self._plan.portals:
            self._link_portal(self._find(first), self._find(second), first_way, second_way)

    def set_pac_node(self) -> tuple[Position, Node | int]:
        """Return Pac-Man's start position and the node that he is moving away from."""
        if not self._plan.pacman_start:
            raise _NoStartError
        ahead, behind = self._find(self._plan.pacman_start[0]), self._find(self._plan.pacman_start[-1])
        wanted = self._plan.pacman_direction
        heading = direction_between(behind.position, ahead.position)
        if heading and heading.opposite is (wanted or LEFT):
            ahead, behind = behind, ahead
        elif heading and wanted and wanted is not heading:
            message = f"pacman_direction: he starts on a path that runs {heading.word}, so he cannot go {wanted.word}"
            self._problems.append(self._source.problem("pacman_direction", message))
        return midway(ahead.position, behind.position), behind

    def adjust_ghost_nodes(self) -> None:
        """Remove the way back on one-way edges, and unlink the two nodes above the home."""
        for start, end in self._plan.ghost_one_way:
            if way_to(self._find(end), self._find(start)):
                self.unlink(end, start, one_way=True)
        if self._has_home():
            self._unlink_above_home()

    def set_home_nodes(self) -> None:
        """Add the entrance and the middle of the home, with the way in hidden."""
        if not self._has_home() or not self._plan.home:
            return
        sides = self._plan.home_entrance
        if len(sides) == 1:
            self.entrance = self._find(sides[0])
        else:
            self._unlink_above_home()
            self.entrance = self.add_node(self._plan.home.entrance, ENTRANCE)
            for start, end in (sides, sides[::-1]):
                if (end, start) not in self._plan.ghost_one_way:
                    self.link(start, ENTRANCE, one_way=True)
                    self.link(ENTRANCE, end, one_way=True)
        self.link(self.entrance, self.add_node(self._plan.home.centre, CENTRE))
        self.hide(self.entrance, DOWN)

    def set_inky_nodes(self) -> None:
        """Add the nodes that Inky bounces between. He starts and revives on the first that is added."""
        self._add_own_nodes("inky")

    def set_clyde_nodes(self) -> None:
        """Add the nodes that Clyde bounces between. He starts and revives on the first that is added."""
        self._add_own_nodes("clyde")

    def send_back_home(self) -> None:
        """Show the way in, and hide every other exit of the entrance."""
        if self.entrance:
            self._shut |= set(self.entrance.exits) - {DOWN}
            self.entrance.hidden = (self.entrance.hidden | self._shut) - {DOWN}

    def release_from_home(self) -> None:
        """Show those exits again, and hide the way in."""
        if self.entrance:
            self.entrance.hidden = (self.entrance.hidden - self._shut) | {DOWN}
            self._shut.clear()

    def _has_home(self) -> bool:
        return self._plan.home is not None and self.entity not in self._plan.ghost_starts

    def _unlink_above_home(self) -> None:
        first, last = self._find(self._plan.home_entrance[0]), self._find(self._plan.home_entrance[-1])
        if last in first.neighbors.values() or first in last.neighbors.values():
            self.unlink(first, last)

    def _add_own_nodes(self, ghost: str) -> None:
        if self._plan.home and CENTRE in self.node_dict:
            middle, *ends = map(self.add_node, self._plan.home.own_positions(ghost), OWN_NODES[ghost])
            for node in (self.node_dict[CENTRE], *ends):
                self.link(middle, node)

    def _read_texts(self) -> None:
        maze, pellets = self._text("maze_file"), self._text("pellet_file")
        self._pellets: Pellets | None = None
        self._pellet_file = pellets.name if pellets else None
        try:
            if maze is None:
                raise LevelError([])
            self._layout = parse_maze(maze)
        except InputError as error:
            raise LevelError([*self._problems, *error.problems]) from None
        self._problems += self._layout.problems
        try:
            self._pellets = parse_pellets(pellets, self._layout) if pellets else None
            self._problems += self._pellets.problems if self._pellets else ()
        except InputError as error:
            self._problems += error.problems
        if not self._layout.nodes:
            raise LevelError(self._problems)

    def _text(self, attribute: str) -> Text | None:
        name = getattr(self, attribute)
        if isinstance(name, Text):
            return name
        if not isinstance(name, str | PathLike):
            message = f'{attribute} must name a text file, such as "my_{attribute[:-5]}.txt", not {brief(name)}'
            self._problems.append(self._source.problem(attribute, message))
            return None
        path = Path(shown_path(text_path(type(self), attribute, Path(name))))
        try:
            return read_text(path)
        except InputError as error:
            if Path.is_file(path):
                self._problems += error.problems
            else:
                message = f"{attribute}: there is no file {path}; it is looked for beside this class"
                self._problems.append(self._source.problem(attribute, message))
            return None

    def _run_hooks(self) -> None:
        self._run("create_node_list")
        self._run("_read_attributes")
        self._run("set_portal")
        if self.entity == PACMAN:
            self._start = self._run("set_pac_node")
            return
        self._run("adjust_ghost_nodes")
        self._run("set_home_nodes")
        if self.entity in OWN_NODES:
            shared = len(self.node_dict)
            self._run(f"set_{self.entity}_nodes")
            self._own_nodes = list(self.node_dict)[shared:]
        self._run("release_from_home")

    def _read_attributes(self) -> None:
        reader = AttributeReader(self, self._layout, self._source)
        self._plan = reader.read()
        self._problems += reader.problems
        for name in ("title", "wall_color", "scatter_targets", "ghosts"):
            vars(self)[name] = getattr(self._plan, name)

    def _run(self, hook: str) -> object:
        """Call a hook, turning whatever it raises into a problem at the level's own line."""
        try:
            return getattr(self, hook)()
        except _NoStartError:
            if self.pacman_start is None:
                message = "pacman_start is not set; give one node, or two neighbours such as (43, 45)"
                self._problems.append(self._source.problem("pacman_start", message))
        except (Exception, SystemExit) as cause:
            self._problems.append(self._source.blame(cause, hook))
        return FAILED


FAILED = object()


class _NoStartError(MisuseError):
    """`pacman_start` is missing or wrong."""
