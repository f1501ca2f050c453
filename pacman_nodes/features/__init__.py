"""What makes a level special. Each kind of feature has a module here, and this one loops over them all."""

from __future__ import annotations

from collections.abc import Sequence

from pacman_nodes.features import effects as do
from pacman_nodes.features.effects import Names
from pacman_nodes.features.feature import Feature, Sprite, written_features
from pacman_nodes.features.gate import Gate
from pacman_nodes.features.ghost import Ghost, choose_ghosts, read_ghost_starts
from pacman_nodes.features.goal import Goal
from pacman_nodes.features.one_way import OneWay
from pacman_nodes.features.rules import Rules
from pacman_nodes.features.theme import Theme
from pacman_nodes.features.thing import Thing
from pacman_nodes.features.when import When
from pacman_nodes.files.problems import count
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.geometry import reading_order
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.values import ValueReader

KINDS: tuple[type[Feature], ...] = (
    Gate,
    OneWay,
    Ghost,
    Thing,
    When,
    Theme,
    Rules,
    Goal,
)  # A level may import these, and `Maze`.


class _Bridges(Feature):
    """Bridges are drawn in the maze's text, and are a feature only in that they are listed with the others."""

    rank = 2

    @classmethod
    def list_facts(cls, board: Board) -> dict[str, list[str]]:
        return {"bridges": [str(tile) for tile in sorted(board.bridges, key=reading_order)]}

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        return {"bridges": sorted(board.bridges, key=reading_order)}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        return {"bridges": count(len(board.bridges), "bridge")} if board.bridges else {}


def load_features(values: ValueReader, attributes: Attributes) -> None:
    """Check a level's features, and put those that are right into its attributes."""
    read_ghost_starts(values, attributes)
    written = sorted(written_features(type(values.level)).items(), key=lambda item: item[1].rank)
    if not any(isinstance(feature, Goal) for _, feature in written):
        written.append(("", Goal()))
    kinds = {"thing": Thing, "gate": Gate, "when": When, "ghost": Ghost}
    names = {noun: [name for name, feature in written if isinstance(feature, kind)] for noun, kind in kinds.items()}
    names |= {"ghost": [*values.ghost_names], "actor": [PACMAN, do.ALL_GHOSTS, *values.ghost_names]}
    attributes.names = Names(names, values.layout)
    for name, feature in written:
        if loaded := feature.load(name, values, attributes):
            loaded.index = len(attributes.features)
            attributes.features.append(loaded)
            attributes.has_features |= bool(name) and not isinstance(loaded, Theme)
            if type(loaded).touched is not Feature.touched:
                attributes.spots.update(loaded.places(on_nodes=False))
    for effect in (effect for feature in attributes.features for effect in feature.effects()):
        if isinstance(effect, do.Teleport) and effect.who in (None, PACMAN):
            attributes.arrivals.add(effect.to)
        for thing in attributes.features if isinstance(effect, do.Show) else ():
            if thing.name == effect.arguments["name"]:
                thing.comes_and_goes = True
    choose_ghosts(values, attributes)


def features_of(board: Board) -> tuple[Feature, ...]:
    return board.every(Feature)


def sprites_of(board: Board, states: Sequence[object]) -> tuple[Sprite, ...]:
    return tuple([sprite for feature in features_of(board) for sprite in feature.sprites(states[feature.index])])


def functions_of(board: Board) -> list[LevelFunction]:
    """List the level's own functions that run during play."""
    return [function for feature in features_of(board) for function in feature.functions()]


def code_file(board: Board) -> str | None:
    """Return the level's file, if playing it runs functions of its own."""
    return next((function.origin.file or function.origin.module for function in functions_of(board)), None)


def feature_facts(board: Board) -> dict[str, list[str]]:
    """Return what `nodes` says in words, by topic. A topic that the level lacks has no facts."""
    return {topic: facts for kind in _kinds(board) for topic, facts in kind.list_facts(board).items()}


def feature_dumps(board: Board) -> dict[str, object]:
    return {key: dump for kind in _kinds(board) for key, dump in kind.dump_all(board).items()}


def feature_tally(board: Board) -> dict[str, str]:
    return {name: words for kind in _kinds(board) for name, words in kind.tally(board).items()}


def leaderboard_keys(board: Board) -> list[object]:
    """Return what the features add to a level's key, which is nothing for a level without any."""
    parts = dict(kind.leaderboard_key(board) for kind in _kinds(board))
    return [[name, parts[name]] for name in sorted(parts) if parts[name]]


def _kinds(board: Board) -> list[type[Feature]]:
    kinds: list[type[Feature]] = [*KINDS, _Bridges, *(feature.kind for feature in features_of(board))]
    return sorted(dict.fromkeys(kinds), key=lambda kind: kind.rank)
