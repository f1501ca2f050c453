"""A rush's train: sleepers who wake as Pac-Man passes, and then follow in his very footsteps."""

from __future__ import annotations

from typing import NamedTuple

from pacman_nodes.events import GhostEaten
from pacman_nodes.game.collisions import REACH
from pacman_nodes.game.ghosts.mode_cycle import Fright
from pacman_nodes.game.timed import Shield
from pacman_nodes.game.world import Entity, LevelListener, World
from pacman_nodes.maze.geometry import TILE, Position, Tile, manhattan, part_way
from pacman_nodes.maze.modes import PLAY, Phase

TRAIN = "train"
LONGEST_TRAIN = 30
_WAKES_WITHIN = 1.5  # tiles
_JOINING_TICKS = 30  # A sleeper flies to his place for so long, and is harmless meanwhile.
# These count footsteps, of which Pac-Man leaves one on each tick that he moves.
_LEAD, _SPACING, _KEPT = 22, 7, 480
_CATCHING_UP, _CREEPING = 1.5, 0.5


class Follower(NamedTuple):
    behind: float  # This is the number of footsteps between him and Pac-Man.
    bed: Tile
    woke_at: int


class Train(LevelListener):
    """It is deadly unless it is frightened, so he must neither stop, turn round nor cross it."""

    sleepers: frozenset[Tile] = frozenset()
    followers: tuple[Follower, ...] = ()
    footsteps: tuple[Position, ...] = ()  # The latest comes first.
    positions: tuple[Position, ...] = ()  # There is one for each follower.

    def start(self, entity: Entity, world: World) -> None:
        self.followers, self.positions, self.footsteps = (), (), (world.pacman.body.position,)

    def polls(self, world: World) -> bool:
        return True

    def poll(self, entity: Entity, world: World) -> None:
        here, fright = world.pacman.body.position, world.pacman.get(Fright)
        if has_moved := here != self.footsteps[0]:
            self.footsteps = (here, *self.footsteps[:_KEPT])
            self._wake_sleepers(here, world)
        followers, positions = [], []
        # Blue, they creep on toward him, and so file into his mouth when he turns round.
        wanted, top_pace = (_LEAD, _CATCHING_UP) if has_moved and not fright else (0.0, _CREEPING)
        for behind, bed, woke_at in self.followers:
            behind += has_moved
            follower = Follower(behind - max(0, min(top_pace, behind - wanted)), bed, woke_at)
            position = self._position_of(follower, world)
            is_met = world.clock >= woke_at + _JOINING_TICKS and manhattan(position, here) < REACH / TILE
            if is_met and fright:
                _be_eaten(position, fright, world)
                continue
            if is_met and world.phase is PLAY and Shield not in world.pacman.parts:
                world.kill_pacman(None, TRAIN)
            followers.append(follower)
            positions.append(position)
            wanted = follower.behind + _SPACING
        self.followers, self.positions = tuple(followers), tuple(positions)

    def _wake_sleepers(self, here: Position, world: World) -> None:
        for bed in sorted(bed for bed in self.sleepers if manhattan(bed, here) <= _WAKES_WITHIN):
            if len(self.followers) < LONGEST_TRAIN:
                behind = self.followers[-1].behind + _SPACING if self.followers else _LEAD
                self.followers += (Follower(behind, bed, world.clock),)
                self.sleepers -= {bed}

    def _position_of(self, follower: Follower, world: World) -> Position:
        last = len(self.footsteps) - 1
        index, share = divmod(min(follower.behind, last), 1)
        place = part_way(self.footsteps[int(index)], self.footsteps[min(last, int(index) + 1)], share)
        flown = (world.clock - follower.woke_at) / _JOINING_TICKS
        return place if flown >= 1 else part_way(follower.bed, place, flown * flown)


def _be_eaten(position: Position, fright: Fright, world: World) -> None:
    points = fright.next_points(world)
    world.events.append(GhostEaten(TRAIN, position, points))
    world.award(points)
    world.freeze(Phase.GHOST_EATEN, world.rules.pauses.ghost_eaten)
