"""Running a level's features: calling their hooks, and keeping the states that they return."""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes.events import Event, GateChanged
from pacman_nodes.features import features_of
from pacman_nodes.features.feature import NEVER, Feature
from pacman_nodes.game.ghosts.movement import GhostMovement
from pacman_nodes.game.world import Entity, LevelListener, World
from pacman_nodes.maze.geometry import Position


class FeatureRunner(LevelListener):
    """It sorts the features by the hooks that they have, so that each is called only for its own."""

    features: tuple[Feature, ...]
    at_spots: dict[Position, list[Feature]]
    for_pellets: list[Feature]
    with_alarms: list[Feature]
    polled: list[Feature]
    listening: dict[type[Event] | None, list[Feature]]

    @classmethod
    def of(cls, world: World) -> FeatureRunner:
        features = features_of(world.board)
        at_spots: dict[Position, list[Feature]] = {}
        for feature in features:
            for spot in world.board.spots.intersection(feature.places(on_nodes=False)):
                at_spots.setdefault(spot, []).append(feature)

        def having(hook: str) -> list[Feature]:
            return [feature for feature in features if getattr(type(feature), hook) is not getattr(Feature, hook)]

        world.states = tuple(feature.first_state() for feature in features)
        polled = [feature for feature in features if feature.polls()]
        listening: dict[type[Event] | None, list[Feature]] = {}
        for feature in features:
            listening.setdefault(feature.listens_to(), []).append(feature)
        return cls(features, at_spots, having("pellet_eaten"), having("alarm"), polled, listening)

    def begin_life(self, world: World) -> None:
        """Call this before the life's actors are made, so that they find the gates as they are."""
        self.call(self.features, "life_began", world, has_actors=False)

    def start(self, entity: Entity, world: World) -> None:
        self._sleep(world)

    def update(self, entity: Entity, world: World) -> None:
        due = [feature for feature in self.with_alarms if feature.alarm(world.states[feature.index]) <= world.clock]
        self.call(due, "alarm_rang", world)
        self._sleep(world)

    def pellet_eaten(self, world: World) -> None:
        self.call(self.for_pellets, "pellet_eaten", world)

    def spot_passed(self, spot: Position, world: World) -> None:
        self.call(self.at_spots[spot], "touched", world, spot)

    def polls(self, world: World) -> bool:
        return bool(self.polled)

    def poll(self, entity: Entity, world: World) -> None:
        self.call(self.polled, "poll", world)

    def call(
        self, features: Iterable[Feature], hook: str, world: World, *more: object, has_actors: bool = True
    ) -> None:
        """Call a hook of some features, keep the states that they return, and tell everybody of gates that changed."""
        was_open, states = world.open_gates, world.states
        for feature in features:
            if world.open_gates != was_open and feature.rank > 1:  # The others find the actors already told.
                was_open = self._announce(was_open, world, has_actors)
            state = world.states[feature.index]
            if (after := getattr(feature, hook)(state, *more, world)) is not state:
                world.states = (*world.states[: feature.index], after, *world.states[feature.index + 1 :])
        if world.open_gates != was_open:
            self._announce(was_open, world, has_actors)
        if world.states is not states:
            self._sleep(world)

    def _sleep(self, world: World) -> None:
        due = min([NEVER, *(feature.alarm(world.states[feature.index]) for feature in self.with_alarms)])
        world.wake(self, due - world.clock)

    def _announce(self, was_open: int, world: World, has_actors: bool) -> int:
        now_open = world.open_gates
        for gate in self.features:
            if (now_open ^ was_open) >> gate.index & 1:
                world.events.append(GateChanged(gate.name, bool(now_open >> gate.index & 1)))
        if has_actors:
            world.pacman.body.graph = world.board.pacman_gated.graph(now_open)
            for ghost in world.ghosts:
                ghost[GhostMovement].gates_changed(ghost, world)
        return now_open
