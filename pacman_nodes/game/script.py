"""Applying a level's effects. It happens at the end of a tick, when nobody is in the middle of a move."""

from __future__ import annotations

from collections import Counter

from pacman_nodes.events import ThingTouched
from pacman_nodes.features import effects as do
from pacman_nodes.features.effects import Cause, Cue
from pacman_nodes.features.gate import gates_of
from pacman_nodes.features.thing import Thing, thing_named
from pacman_nodes.features.when import When
from pacman_nodes.game.feature_runner import FeatureRunner
from pacman_nodes.game.ghosts.making import eat_ghost, make_ghost
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle, frighten
from pacman_nodes.game.ghosts.moods import WAKING_TICKS, Sleep
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement
from pacman_nodes.game.pacman import Steering
from pacman_nodes.game.things import Touches, place_of_copy, wanderer_of
from pacman_nodes.game.timed import Shield, change_speed, speed_factor, ticks_left
from pacman_nodes.game.views import thing_view
from pacman_nodes.game.world import LEVEL_STATE, Driver, Entity, World
from pacman_nodes.maze.distances import spots_at
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.modes import ALIVE, FLEE
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.rules.schema import ticks

_MOST_EFFECTS = 10_000  # More in one tick can only come from a chain that feeds itself.
_MOST_CUES = 40


def settle_tick(world: World, has_moved: bool) -> None:
    """Notice touches, tell the features of this tick's events, and apply effects until no more follow."""
    world.cues = ()
    parts = world.manager.entities[LEVEL_STATE].parts
    touches: Touches | None = parts.get(Touches) if has_moved and world.phase in ALIVE else None  # type: ignore[assignment]
    touched = touches.new_touches(world) if touches else ()
    if not (touched or world.events or world.queued):
        return
    runner: FeatureRunner = parts[FeatureRunner]  # type: ignore[assignment]
    causes: dict[int, Cause] = {}  # It has one for each touch, by its place among the events.
    for index, copy, who in touched:
        thing = runner.features[index]
        assert isinstance(thing, Thing)
        cause = causes[len(world.events)] = Cause(thing.name, who, place_of_copy(thing, copy, world), thing.name, copy)
        world.events.append(ThingTouched(thing.name, place_of_copy(thing, copy, world), who))
        views = (thing_view(thing, copy, world), _view_of(who, world)) if thing.functions() else ()
        world.queue(thing.on_touch, cause, *views)
    heard, applied = 0, Counter[str]()
    while heard < len(world.events) or world.queued:
        effects, world.queued = world.queued, ()
        for effect, cause in effects:
            _apply(effect, cause, runner, world)
            applied[cause.name] += 1
        if effects and world.phase in ALIVE:
            runner.call(runner.features[-1:], "effects_applied", world)
        if applied.total() > _MOST_EFFECTS:
            raise max(world.board.every(When), key=lambda when: applied[when.name]).endless(world.tick)
        for index, event in enumerate(world.events[heard:], heard):
            if listening := runner.listening.get(type(event)):
                cause = causes.get(index) or Cause("", position=getattr(event, "position", None))
                runner.call(listening, "heard", world, event, cause)
            heard += 1


def _view_of(name: str, world: World) -> object:
    return world.owner.pacman if name == PACMAN else world.owner.ghosts[name]


def _apply(effect: do.Effect, cause: Cause, runner: FeatureRunner, world: World) -> None:
    board, pacman, given = world.board, world.pacman, effect.arguments
    place = cause.position or pacman.body.position
    match effect:
        case do.Score():
            world.award(given["points"])
            _cue(world, "score", place, str(effect.points))
        case do.Open() | do.Shut():
            gates = [gate for gate in gates_of(board) if gate.name == effect.gate]
            runner.call(gates, "set_open", world, isinstance(effect, do.Open))
        case do.Show() | do.Hide():
            hidden, name = isinstance(effect, do.Hide), effect.name or cause.thing
            if thing := thing_named(board, name):
                _set_thing_hidden(thing, thing.all_hidden if effect.name else 1 << cause.copy, hidden, runner, world)
            elif name and name in board.ghosts and hidden != (name in world.hidden_ghosts):
                _set_ghost_hidden(name, hidden, world)
        case do.Refill():
            world.own_pellets()
            world.pellets |= board.pellets
            _cue(world, "refill", place)
        case do.Set():
            world.memory = {**world.memory, effect.key: effect.value}
        case do.Say():
            world.saying = effect.text, world.tick + ticks(1.5 + len(effect.text) / 18)
            _cue(world, "say", place)
        case _ if world.phase not in ALIVE:
            return  # The other effects end with a life.
        case do.Win() if not world.rush:
            world.clear_level()
        case do.Frighten():
            frighten(world, effect.seconds)
            _cue(world, "frighten", place)
        case do.Shield() if ticks(given["seconds"]) > ticks_left(pacman, Shield, world):
            world.attach(pacman, Shield(ticks(given["seconds"])))
            _cue(world, "shield", place)
        case do.Speed() | do.Kill() | do.Teleport():
            who = effect.who or cause.who
            for actor in [pacman] if who == PACMAN else world.ghosts:
                if who in (actor.name, do.ALL_GHOSTS):
                    _apply_to(actor, effect, cause, world)


def _apply_to(actor: Entity, effect: do.Effect, cause: Cause, world: World) -> None:
    body, given, is_pacman = actor.body, effect.arguments, actor is world.pacman
    if isinstance(effect, do.Speed):
        percent, seconds = given["percent"], given["seconds"]
        before = speed_factor(actor)
        change_speed(actor, world, (percent, seconds), percent, ticks(seconds))
        if speed_factor(actor) != before:
            _cue(world, "freeze" if not percent else "slow" if percent < 100 else "fast", body.position, actor.name)
    elif isinstance(effect, do.Kill) and is_pacman:
        if Shield not in actor.parts:
            world.kill_pacman(None, cause.name)
    elif not is_pacman and actor[ModeCycle].mode is FLEE:
        return
    elif isinstance(effect, do.Kill):
        eat_ghost(actor, world)
    elif spots := spots_at(
        world.board.pacman if is_pacman else world.board.ghosts[actor.name].roaming_area, given["to"]
    ):
        _cue(world, "vanish", body.position, actor.name)
        spot = next((spot for spot in spots if spot.edge.direction is body.heading), spots[0])
        spot = spot if spot.edge.length else body.graph.standing(spot.edge.source, body.heading)
        (actor[Steering] if is_pacman else actor[GhostMovement]).put_on(spot, actor, world)
        world.next_collision_check = 0
        if touches := world.manager.entities[LEVEL_STATE].get(Touches):
            touches.arrived(actor.name, world)
        _cue(world, "teleport", body.position, actor.name)


def _set_thing_hidden(thing: Thing, copies: int, hidden: bool, runner: FeatureRunner, world: World) -> None:
    before = world.states[thing.index]
    runner.call([thing], "set_hidden", world, copies, hidden)
    changed = before ^ world.states[thing.index]
    while changed:
        copy = changed.bit_length() - 1
        changed ^= 1 << copy
        if thing.speed:
            wanderer = wanderer_of(thing, copy, world)
            wanderer[Driver].update_speed(wanderer, world)
            world.manager.entities[LEVEL_STATE][Touches].next_look = 0
        _cue(world, "trap" if thing.kills else "hide" if hidden else "show", place_of_copy(thing, copy, world))


def _set_ghost_hidden(name: str, hidden: bool, world: World) -> None:
    """He is made anew at his start. One who appears is harmless until he has woken, so that he can be seen first."""
    if hidden:
        _cue(world, "vanish", world.manager.entities[name].body.position, name)
    world.hidden_ghosts ^= {name}
    ghost = make_ghost(world, name)
    is_waking = not hidden and Sleep not in ghost.parts
    if is_waking:
        ghost[GhostMovement].task, ghost.parts[Sleep] = SLEEPING, Sleep(0)
    world.manager.add(ghost)
    world.manager.commit(world)
    if is_waking:
        world.wake(ghost[Sleep], WAKING_TICKS)
    if not hidden:
        _cue(world, "arrive", ghost.body.position, name)


def _cue(world: World, kind: str, position: Position, text: str = "") -> None:
    if len(world.cues) < _MOST_CUES:
        world.cues += (Cue(kind, position, text),)
