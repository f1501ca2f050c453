"""Running a level's hooks in their order, and turning what they raise into problems."""

from __future__ import annotations

from copy import copy

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.ghost import ghost_names
from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.level.hooks import LevelHooks, NoStartError, add_queue_nodes
from pacman_nodes.maze.level.near_misses import ATTRIBUTES, HOOKS, is_attribute_of
from pacman_nodes.maze.level.read_attributes import read_attributes
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.values import ValueReader

FAILED = object()  # what a hook that raised has returned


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
    """Returns what the hook returns, or FAILED."""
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
    """Copies of the attributes' values. Properties are left out, since reading one runs the level's code."""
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
    values = ValueReader(level, state.source, ghost_names(type(level)))
    try:
        state.attributes = read_attributes(values, state.layout)
    except (Exception, SystemExit) as cause:  # an attribute may be a property
        values.problems.append(state.source.blame(cause, ""))
    state.problems += sorted(values.problems, key=Problem.place)
    for name in ("title", "wall_color", "scatter_targets", "ghosts"):
        vars(level)[name] = getattr(state.attributes, name)
