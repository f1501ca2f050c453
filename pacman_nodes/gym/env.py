"""`PacmanNodesEnv` and its actions. One try at a level is one episode."""

from __future__ import annotations

from copy import deepcopy
from functools import cache
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from pacman_nodes.events import Event
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.world import Body
from pacman_nodes.gym.grid import Planes
from pacman_nodes.loading.discovery import LevelName
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.geometry import DIRECTIONS, Direction
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY, UserRules, open_rulebook
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.playtest.runner import time_cap

if TYPE_CHECKING:
    from pacman_nodes.gym.rendering import Renderer

ACTIONS: tuple[Direction | None, ...] = (None, *DIRECTIONS)  # the key that each action holds
Observation = NDArray[np.uint8]
_GENERATED = "generated"
_CLEARED = Phase.CLEARED  # looking it up on its class is slow
_OBSERVATIONS = ("grid", "rgb")
_RGB_SIZE = 256, 320  # of an observation; `render` gives twice that, for people


def legal_actions(body: Body) -> tuple[int, ...]:
    """List no key, the ways at Pac-Man's next choice and, between two nodes, onward and back."""
    edge, offset, graph = body.edge, body.offset, body.graph
    ways = [onward.direction for onward in graph.exits[edge.target if offset else edge.source]]
    if 0 < offset < edge.length:
        heading = edge.heading(offset)
        ways.append(heading)
        if heading.opposite not in ways and (graph.all_open or graph).way_back(edge):
            ways.append(heading.opposite)
    return tuple([action for action, key in enumerate(ACTIONS) if key is None or key in ways])


def action_mask(actions: tuple[int, ...]) -> NDArray[np.int8]:
    """Return the legal actions in the form that `action_space.sample(mask)` takes."""
    return _shared_mask(actions).copy()


@cache
def _shared_mask(actions: tuple[int, ...]) -> NDArray[np.int8]:
    return np.array([action in actions for action in range(len(ACTIONS))], np.int8)


class PacmanNodesEnv(gymnasium.Env[Observation, int]):
    """A step holds a key for `frameskip` ticks, and then goes through any freeze. Its reward is the points scored."""

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": TICKS_PER_SECOND // 4}

    def __init__(
        self,
        level: type[LevelNodes] | LevelName = 1,
        difficulty: str = DEFAULT_DIFFICULTY,
        rules: UserRules | None = None,
        frameskip: int = 4,
        observation: str = "grid",
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(frameskip, int | np.integer) or frameskip < 1:
            raise ValueError(f"frameskip must be a whole number from 1, not {frameskip!r}")
        if observation not in _OBSERVATIONS:
            raise ValueError(f'observation must be "grid" or "rgb", not {observation!r}')
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "human", "rgb_array" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": max(1, round(TICKS_PER_SECOND / frameskip))}
        self._frameskip, self._observes_rgb = int(frameskip), observation == "rgb"
        self._rulebook = open_rulebook(difficulty, rules)
        self._generates = level == _GENERATED
        self._set_level(generate(0).level() if self._generates else level)
        self._game: Game | None = None
        self._seed = self._most_ticks = 0
        self._ended = False
        self._renderer: Renderer | None = None
        self.action_space = Discrete(len(ACTIONS))  # type: ignore[assignment]
        if self._observes_rgb:
            self.observation_space = Box(0, 255, (*reversed(_RGB_SIZE), 3), np.uint8)
        else:
            self.observation_space = Box(0, 1, self._grid.shape, np.uint8)

    @property
    def game(self) -> Game:
        """This is the present episode's game, to read and to copy. Only the environment may step it."""
        if self._game is None:
            raise ResetNeeded("there is no game yet; call reset first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._seed = int(self.np_random.integers(2**31)) if seed is None else seed
        if self._generates:
            self._set_level(generate(self._seed).level())
        self._game = game = Game(levels=self._sequence, rules=self._rulebook, seed=self._seed)
        self._ended, self._most_ticks = False, time_cap(self._sequence.board(1), game.lives)
        self._grid.restart(game)
        self._grid.follow(game, self._run(None, 0))
        return self._observe(game), self._info(game)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self.game
        if getattr(action, "shape", None) in ((), (1,)):  # A model gives its choice as an array or a tensor.
            action = action.item()  # type: ignore[attr-defined]
        if not (isinstance(action, int) and 0 <= action < len(ACTIONS)):
            raise InvalidAction(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {action!r}")
        world = world_of(game)
        score = world.score
        if not self._ended and (happened := self._run(ACTIONS[action], self._frameskip)):
            self._grid.follow(game, happened)
        terminated = world.phase is not PLAY
        truncated = not terminated and world.level_ticks >= self._most_ticks
        self._ended = terminated or truncated
        return self._observe(game), float(world.score - score), terminated, truncated, self._info(game)

    def render(self) -> Any:
        """With "human" there is nothing to do, since every tick is shown as it is played."""
        if self.render_mode == "rgb_array":
            return self._get_renderer().picture(self.game, (2 * _RGB_SIZE[0], 2 * _RGB_SIZE[1]))
        return None

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._renderer = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_renderer": None}

    def __deepcopy__(self, memo: dict[int, object]) -> PacmanNodesEnv:
        twin = memo[id(self)] = object.__new__(type(self))
        memo[id(self._sequence)] = self._sequence  # it is large, and never changes
        vars(twin).update(deepcopy(self.__getstate__(), memo))
        return twin

    def _set_level(self, level: type[LevelNodes] | LevelName) -> None:
        self._sequence = LevelSequence([level])
        self._grid = Planes(self._sequence.board(1))

    def _run(self, key: Direction | None, ticks: int) -> list[Event]:
        """Play up to `ticks` ticks, and then on until there is something to decide or the episode has ended."""
        game = self.game
        world = world_of(game)
        step = self._step_and_show if self.render_mode == "human" else game.step
        happened: list[Event] = []
        for _ in range(ticks):
            happened += step(key)
            if world.phase is not PLAY:
                break
        while world.phase is not PLAY and world.lives and world.phase is not _CLEARED:
            happened += step(None)
        return happened

    def _step_and_show(self, key: Direction | None) -> list[Event]:
        happened = self.game.step(key)
        self._get_renderer().show(self.game, happened)
        return happened

    def _observe(self, game: Game) -> Observation:
        return self._get_renderer().picture(game, _RGB_SIZE) if self._observes_rgb else self._grid.observe(game)

    def _info(self, game: Game) -> dict[str, Any]:
        world = world_of(game)
        legal = legal_actions(world.pacman.body)
        return {
            "legal_actions": legal,
            "action_mask": action_mask(legal),
            "score": world.score,
            "lives": world.lives,
            "cleared": world.phase is _CLEARED,
            "seed": self._seed,
        }

    def _get_renderer(self) -> Renderer:
        if self._renderer is None:
            from pacman_nodes.gym.rendering import Renderer  # which imports pygame

            self._renderer = Renderer()
        return self._renderer
