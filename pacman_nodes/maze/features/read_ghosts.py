"""Checking who haunts a level: the ghosts of its own, the classic ones, and where each starts."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.colors import GHOST_COLORS
from pacman_nodes.maze.features.arguments import ArgumentReader
from pacman_nodes.maze.features.records import Ghost
from pacman_nodes.maze.features.specs import MOST_GHOSTS
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS, DEFAULT_GHOST, GhostBehaviour, GhostSpec
from pacman_nodes.maze.level.values import ValueReader, is_collection


def read_ghosts(values: ValueReader, records: Mapping[str, Ghost], attributes: Attributes) -> None:
    """Fill in the attributes that are about ghosts."""
    with_start = _read_starts(values, attributes)
    attributes.ghost_specs = dict(CLASSIC_GHOSTS)
    for name, record in records.items():
        arguments = ArgumentReader(values, name, record)
        _read_ghost(arguments, attributes)
        has_no_place = values.level.home_entrance is None and name not in (*with_start, *attributes.ghost_starts)
        if has_no_place and arguments.all_right:
            values.refuse(name, "he has nowhere to start; give him start=, or the level a home_entrance")
    wanted = {*_wanted_ghosts(values, with_start | records.keys()), *records}
    placed = attributes.ghost_specs if attributes.home else attributes.ghost_starts
    playing = [name for name in attributes.ghost_specs if name in wanted and name in placed]
    if len(playing) > MOST_GHOSTS:
        advice = "take one out, or leave out classic ones with ghosts = ()"
        values.refuse(playing[MOST_GHOSTS], f"a level may have {MOST_GHOSTS} ghosts, not {len(playing)}; {advice}")
        playing = []  # building them all would only make the author wait for this message
    attributes.ghosts = tuple(playing)


def _read_starts(values: ValueReader, attributes: Attributes) -> set[str]:
    """Returns who is named in `ghost_starts`, rightly or not."""
    named = set()
    for index, ghost, number in values.by_ghost("ghost_starts"):
        named.add(ghost)
        if node := values.node("ghost_starts", number, index):
            attributes.ghost_starts[ghost] = node.number
    return named


def _wanted_ghosts(values: ValueReader, accounted_for: set[str]) -> list[str]:
    listed = values.level.ghosts
    if listed is None:
        return list(CLASSIC_GHOSTS)
    if not is_collection(listed):
        values.refuse("ghosts", f'write names inside brackets, such as ("blinky",), not {brief(listed)}')
        return []
    wanted = []
    for index, ghost in enumerate(listed):
        if values.is_ghost("ghosts", ghost, index):
            wanted.append(ghost)
            if ghost not in accounted_for and values.level.home_entrance is None:
                values.refuse("ghosts", f"{ghost} has nowhere to start; set home_entrance or ghost_starts", index)
    return wanted


def _read_ghost(arguments: ArgumentReader, attributes: Attributes) -> None:
    name, values = arguments.name, arguments.values
    behaviour = _behaviour(arguments)
    start = values.node(name, arguments.given["start"], "start") if "start" in arguments.given else None
    if start:
        attributes.ghost_starts[name] = start.number
    elif behaviour.patrol and values.level.home_entrance is None:
        attributes.ghost_starts.setdefault(name, behaviour.patrol[0])
    model = _model(arguments)
    if name in CLASSIC_GHOSTS:
        spec = replace(CLASSIC_GHOSTS[name], habit=model.habit, targeting=model.targeting)
        behaviour = replace(behaviour, turn=0 if start else None)
    else:
        spec, turn = _new_ghost(name, model, attributes)
        behaviour = replace(behaviour, turn=turn)
    if "color" in arguments.given and (color := values.color(name, arguments.given["color"], "color")):
        spec = replace(spec, color=color, color_blind_color=color)
    attributes.ghost_specs[name], attributes.ghost_behaviours[name] = spec, behaviour


def _new_ghost(name: str, model: GhostSpec, attributes: Attributes) -> tuple[GhostSpec, int]:
    """His record, and his turn to leave the home; 0 if he does not wait there."""
    earlier = [other for other in attributes.ghost_specs if other not in CLASSIC_GHOSTS]
    waiting = sum(other not in attributes.ghost_starts for other in earlier)
    color = GHOST_COLORS[len(earlier) % len(GHOST_COLORS)]
    spec = GhostSpec(name, color, color, model.mark, model.habit, model.targeting, model.corner, "middle")
    return spec, 0 if name in attributes.ghost_starts else waiting + 1


def _model(arguments: ArgumentReader) -> GhostSpec:
    """The classic ghost whom he is like."""
    like = arguments.given.get("like")
    if isinstance(like, str) and like.lower() in CLASSIC_GHOSTS:
        return CLASSIC_GHOSTS[like.lower()]
    if like is not None:
        hint = did_you_mean(like, CLASSIC_GHOSTS)
        arguments.refuse("like", f"like must be one of {', '.join(CLASSIC_GHOSTS)}, not {brief(like)}{hint}")
    return CLASSIC_GHOSTS.get(arguments.name, DEFAULT_GHOST)


def _behaviour(arguments: ArgumentReader) -> GhostBehaviour:
    for other in ("aim", "steer"):
        arguments.refuse_all_but_one(("patrol", other), "a ghost on patrol keeps to his round")
    if arguments.given.get("nimble") and ("aim" not in arguments.given or "steer" in arguments.given):
        arguments.refuse("nimble", "a nimble ghost keeps to his aim; give him aim=, and no steer=")
    if isinstance(arguments.given.get("patrol"), set | frozenset):
        arguments.refuse_value("patrol", "a list in the order of his round, such as [9, 22, 17]")
    stops = arguments.items("patrol", "[9, 22, 17]")
    nodes = [arguments.values.node(arguments.name, stop, "patrol", index) for index, stop in stops]
    return GhostBehaviour(
        speed=arguments.number("speed", 1, 300, "per cent") or 100,
        patrol=tuple(node.number for node in nodes if node),
        wakes_within=arguments.number("wakes_within", 0.5, MOST_TILES, "tiles"),
        aim=arguments.function("aim", "game", "ghost"),
        steer=arguments.function("steer", "game", "ghost"),
        nimble=bool(arguments.flag("nimble")),
    )
