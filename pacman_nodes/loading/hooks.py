"""The hooks that a level may override, what each does by default, and the order in which they run."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.ghost import ghost_names
from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import same_file
from pacman_nodes.loading.near_misses import ATTRIBUTES, HOOKS, is_attribute_of
from pacman_nodes.loading.node_editor import NodeEditor, find
from pacman_nodes.loading.reading import LoadState, read_attributes
from pacman_nodes.maze.board import CENTRE, ENTRANCE, OWN_NODES, Home
from pacman_nodes.maze.geometry import DOWN, LEFT, Position, direction_between
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.nodes import PACMAN, At, Node, share_a_path, way_to
from pacman_nodes.maze.text.layout import NUMBERING, numbering_text
from pacman_nodes.maze.values import ValueReader

FAILED = object()  # what a hook that raised has returned


class NoStartError(MisuseError):
    """`pacman_start` is missing or wrong."""


class LevelHooks(NodeEditor):
    entity: str
    entrance: Node | None
    _load_state: LoadState

    def create_node_list(self, dump: str | PathLike[str] | None = None) -> None:
        """Fill `node_dict` from the maze text, and write the numbering to the file `dump` if one is named."""
        state = self._load_state
        self.node_dict = state.layout.new_nodes()
        if dump is None:
            return
        if same_file(Path(dump), Path(state.layout.grid.name)):
            raise MisuseError(f"the dump would replace {dump}, which is part of a level; give it another name")
        # The design window loads a level after every stroke, and to keep each earlier numbering would fill the folder.
        always_replaced = replace(NUMBERING, can_be_made_again=lambda old, new: True)
        try:
            always_replaced.write(Path(dump), numbering_text(state.layout).encode(), print)
        except InputError as error:
            raise MisuseError(f"{dump}: {error.problems[0].message}") from None

    def set_portal(self) -> None:
        """Link each pair in `portals`."""
        nodes = self.node_dict
        for first, second, first_way, second_way in self._load_state.attributes.portals:
            self._node_wiring.add_portal(find(nodes, first), find(nodes, second), first_way, second_way)

    def set_pac_node(self) -> tuple[Position, Node | int | At]:
        """Return Pac-Man's start position and the node that he is moving away from."""
        attributes = self._load_state.attributes
        if not attributes.pacman_start:
            raise NoStartError
        ahead = find(self.node_dict, attributes.pacman_start[0])
        behind = find(self.node_dict, attributes.pacman_start[-1])
        wanted = attributes.pacman_direction
        heading = direction_between(behind.position, ahead.position)
        if heading and heading.opposite is (wanted or LEFT):
            ahead, behind = behind, ahead
        elif heading and wanted and wanted is not heading:
            ways = f"{heading.word} or {heading.opposite.word}"
            self._load_state.refuse("pacman_direction", f"the path that he starts on runs {ways}, not {wanted.word}")
        return attributes.spot_positions["pacman_start"], behind

    def adjust_ghost_nodes(self) -> None:
        """Remove the way back on one-way edges, and unlink the two nodes above the home."""
        for start, end in self._load_state.attributes.ghost_one_way:
            if way_to(find(self.node_dict, end), find(self.node_dict, start)):
                self.unlink(end, start, one_way=True)
        if _home_of(self):
            _unlink_above_home(self)

    def set_home_nodes(self) -> None:
        """Add the entrance and the middle of the home, with the way in hidden."""
        home, attributes = _home_of(self), self._load_state.attributes
        if home is None:
            return
        sides = attributes.home_entrance
        if len(sides) == 1:
            self.entrance = find(self.node_dict, sides[0])
        else:
            _unlink_above_home(self)
            self.entrance = self.add_node(home.entrance, ENTRANCE)
            for start, end in (sides, sides[::-1]):
                if (end, start) not in attributes.ghost_one_way:
                    self.link(start, ENTRANCE, one_way=True)
                    self.link(ENTRANCE, end, one_way=True)
        self.link(self.entrance, self.add_node(home.centre, CENTRE))
        self.hide(self.entrance, DOWN)

    def set_inky_nodes(self) -> None:
        """Add the nodes that Inky bounces between. He starts and revives on the first that is added."""
        if home := _home_of(self):
            _add_bounce_nodes(self, home.bounce_positions(-home.side_offset), OWN_NODES["left"])

    def set_clyde_nodes(self) -> None:
        """Add the nodes that Clyde bounces between. He starts and revives on the first that is added."""
        if home := _home_of(self):
            _add_bounce_nodes(self, home.bounce_positions(home.side_offset), OWN_NODES["right"])

    def send_back_home(self) -> None:
        """Show the way in, and hide every other exit of the entrance."""
        if self.entrance:
            hidden = self._load_state.hidden_at_entrance
            hidden |= set(self.entrance.exits) - {DOWN}
            self.entrance.hidden = (self.entrance.hidden | hidden) - {DOWN}

    def release_from_home(self) -> None:
        """Show those exits again, and hide the way in."""
        if self.entrance:
            self.entrance.hidden = (self.entrance.hidden - self._load_state.hidden_at_entrance) | {DOWN}
            self._load_state.hidden_at_entrance.clear()


def _home_of(level: LevelHooks) -> Home | None:
    attributes = level._load_state.attributes
    return None if level.entity in attributes.ghost_starts else attributes.home


def _unlink_above_home(level: LevelHooks) -> None:
    sides = level._load_state.attributes.home_entrance
    if share_a_path(find(level.node_dict, sides[0]), find(level.node_dict, sides[-1])):
        level.unlink(sides[0], sides[-1])


def add_queue_nodes(level: LevelHooks, turn: int) -> None:
    """Give a ghost of the level's own his place in the home, unless a hook has used those numbers."""
    home, numbers = _home_of(level), OWN_NODES["left"]
    if home and level.node_dict.keys().isdisjoint(numbers):
        attributes = level._load_state.attributes
        sides = {"inky": -home.side_offset, "clyde": home.side_offset}
        taken = [sides[name] for name in attributes.ghosts if name in sides and name not in attributes.ghost_starts]
        _add_bounce_nodes(level, home.bounce_positions(home.queue_offset(turn, taken)), numbers)


def _add_bounce_nodes(level: LevelHooks, positions: Sequence[Position], numbers: Sequence[int]) -> None:
    if CENTRE in level.node_dict:
        middle, *ends = map(level.add_node, positions, numbers)
        for node in (level.node_dict[CENTRE], *ends):
            level.link(middle, node)


def run_hooks(level: LevelHooks) -> None:
    state = level._load_state
    if run_hook(level, "create_node_list") is not FAILED and not level.node_dict:
        state.refuse("create_node_list", "it left node_dict empty; call super().create_node_list(dump)")
    if not level.node_dict:
        level.node_dict = state.layout.new_nodes()  # or every number in the class would be a mistake too
    _read_attributes(level)
    run_hook(level, "set_portal")
    if level.entity == PACMAN:
        state.start = run_hook(level, "set_pac_node")
    else:
        _run_ghost_hooks(level)
    for name, value in vars(level).items():
        if isinstance(value, Feature) and not is_attribute_of(type(level), value):
            state.refuse(name, f"a {type(value).__name__} counts only in the class's body; move it there")


def _run_ghost_hooks(level: LevelHooks) -> None:
    state = level._load_state
    run_hook(level, "adjust_ghost_nodes")
    run_hook(level, "set_home_nodes")
    shared, own_hook = set(level.node_dict), f"set_{level.entity}_nodes"
    behaviour = state.attributes.ghost_behaviours.get(level.entity)
    if behaviour and behaviour.turn:
        add_queue_nodes(level, behaviour.turn)
    elif own_hook in HOOKS and level.entity in CLASSIC_GHOSTS:
        run_hook(level, own_hook)
    state.own_nodes = [number for number in level.node_dict if number not in shared]
    run_hook(level, "release_from_home")


def run_hook(level: LevelHooks, hook: str) -> object:
    """Return what the hook returns, or FAILED."""
    state, before = level._load_state, _changeable_values(level)
    try:
        result = getattr(level, hook)()
    except NoStartError:
        if getattr(level, "pacman_start", None) is None:
            message = "pacman_start is not set; give one node, or two neighbours such as (43, 45)"
            state.problems.append(state.source.problem("pacman_start", message))
        return FAILED
    except (Exception, SystemExit) as cause:
        state.problems.append(state.source.blame(cause, hook))
        return FAILED
    for name, value in _changeable_values(level).items():
        if value != before.get(name) and _comes_too_late(level, name, hook):
            state.late_attributes.setdefault(name, hook)
    return result


def _changeable_values(level: LevelHooks) -> dict[str, object]:
    """Return copies of the attributes' values. Properties are left out, since reading one runs the level's code."""
    names = [name for name in ATTRIBUTES if not hasattr(getattr(type(level), name), "__get__")]
    values = {name: getattr(level, name) for name in names}
    return {name: copy(value) if isinstance(value, list | dict | set) else value for name, value in values.items()}


def _comes_too_late(level: LevelHooks, name: str, hook: str) -> bool:
    """The files are read before any hook, and the other attributes after the first."""
    if hook == "create_node_list":
        return name.endswith("_file")
    return getattr(level, name) is not getattr(level._load_state.attributes, name, None)


def _read_attributes(level: LevelHooks) -> None:
    state = level._load_state
    values = ValueReader(level, state.source, state.layout, ghost_names(type(level)))
    try:
        state.attributes = read_attributes(values, state.layout)
    except (Exception, SystemExit) as cause:  # an attribute may be a property
        values.problems.append(state.source.blame(cause, ""))
    state.problems += sorted(values.problems, key=Problem.place)
    for name in ("title", "wall_color", "scatter_targets", "ghosts"):
        vars(level)[name] = getattr(state.attributes, name)
