"""The window's own entities, one an actor, and the system that animates them. They only read the game."""

from __future__ import annotations

from dataclasses import dataclass, field

from pygame import Rect, Surface

from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.effects import Shield, SpeedChange
from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.fright import FLASH_TICKS
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import GhostMovement
from pacman_nodes.game.modes import FLEE, FREIGHT, Phase
from pacman_nodes.maze.geometry import LEFT, TILE, Direction, Position, manhattan
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import ICE, RED
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, YELLOW, mix

_CHOMPS = (*range(sprites.CHOMP_FRAMES), *range(sprites.CHOMP_FRAMES - 2, 0, -1))
_TILES_A_CHOMP = 2
_DIMMED = mix(YELLOW, BACKGROUND, 0.55)
# Of the pause after a death: when the ghosts go and he begins to fold, and when he is gone.
_FOLDING_BEGINS, _FOLDING_ENDS = 0.22, 0.85


@dataclass(slots=True)
class Motion:
    """Where the actor was a tick ago and is now, so that a frame can fall in between."""

    before: Position
    now: Position
    mouth: tuple[Position, Direction] | None = None  # the portal that he is sliding through

    def at(self, share: float) -> Position:
        (col, row), (next_col, next_row) = self.before, self.now
        return col + (next_col - col) * share, row + (next_row - row) * share


@dataclass(slots=True)
class Animation:
    travelled: float = 0.5  # in tiles; it drives the chomp, so he stops chewing at a wall
    ticks: int = 0
    facing: Direction = LEFT


@dataclass(slots=True)
class Sprite:
    layers: list[Surface] = field(default_factory=list)


@dataclass(slots=True)
class ActorSprite:
    actor: Entity
    motion: Motion
    animation: Animation = field(default_factory=Animation)
    sprite: Sprite = field(default_factory=Sprite)


class ActorSprites:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.world = world_of(game)
        self.actor_sprites: dict[str, ActorSprite] = {}
        self.update()

    def update(self) -> None:
        """Follow the game by one tick."""
        movers = self.world.movers
        if PACMAN not in self.actor_sprites or self.actor_sprites[PACMAN].actor is not movers[0]:
            self.actor_sprites = {
                actor.name: ActorSprite(actor, Motion(actor.body.position, actor.body.position)) for actor in movers
            }
        for actor_sprite in self.actor_sprites.values():
            body, motion, animation = actor_sprite.actor.body, actor_sprite.motion, actor_sprite.animation
            position = body.position
            moved = manhattan(motion.now, position)
            motion.before, motion.now = motion.now if moved < 1 else position, position
            motion.mouth = _mouth(body) if body.edge.portal else None
            animation.travelled += moved if moved < 1 else 0
            animation.ticks += 1
            animation.facing = body.heading

    def choose_pictures(self, size: int, settings: Settings) -> None:
        """Choose each sprite's pictures for the state that its actor is in."""
        for name, actor_sprite in self.actor_sprites.items():
            choose_pictures = self._pacman if name == PACMAN else self._ghost
            actor_sprite.sprite.layers = choose_pictures(actor_sprite, size, settings)

    def draw(self, surface: Surface, camera: Camera, share: float) -> None:
        """Pac-Man goes under the ghosts, and Blinky on top."""
        pacman, *ghosts = self.actor_sprites.values()
        for actor_sprite in (pacman, *reversed(ghosts)):
            x, y = camera.pixel(actor_sprite.motion.at(share))
            if actor_sprite.motion.mouth:
                surface.set_clip(_inside(camera, *actor_sprite.motion.mouth))
            for layer in actor_sprite.sprite.layers:
                surface.blit(layer, (round(x - layer.width / 2), round(y - layer.height / 2)))
            surface.set_clip(None)

    def _progress(self) -> float:
        world = self.world
        return (world.tick - world.phase_began) / max(1, world.phase_ends - world.phase_began)

    def _pacman(self, actor_sprite: ActorSprite, size: int, settings: Settings) -> list[Surface]:
        phase, animation, parts = self.world.phase, actor_sprite.animation, actor_sprite.actor.parts
        if phase is Phase.DYING and self._progress() >= _FOLDING_BEGINS:
            frame = int((self._progress() - _FOLDING_BEGINS) / (_FOLDING_ENDS - _FOLDING_BEGINS) * sprites.DEATH_FRAMES)
            return [sprites.dying_pacman(size, frame)] if frame < sprites.DEATH_FRAMES else []
        if phase is Phase.GHOST_EATEN or phase is Phase.OVER:
            return []
        chomp = _CHOMPS[int(animation.travelled / _TILES_A_CHOMP * len(_CHOMPS)) % len(_CHOMPS)]
        if not actor_sprite.actor.body.speed and actor_sprite.actor.body.offset == actor_sprite.actor.body.edge.length:
            chomp = 2
        shielded = Shield in parts and phase is Phase.PLAY
        blinks = shielded and not settings.reduced_flashing and animation.ticks % 20 < 10
        layers = [sprites.pacman(size, animation.facing, chomp, _DIMMED if blinks else YELLOW)]
        if shielded or (SpeedChange in parts and phase is Phase.PLAY):
            layers.append(sprites.halo(size * 5 // 4, TEXT if shielded else RED))
        return layers

    def _ghost(self, actor_sprite: ActorSprite, size: int, settings: Settings) -> list[Surface]:
        world, actor = self.world, actor_sprite.actor
        mode = actor[ModeCycle].mode
        if world.phase is not Phase.PLAY and not self._stays(actor):
            return []
        look: sprites.Look = "eyes" if mode is FLEE else "normal"
        if mode is FREIGHT:
            left = self.game.fright_ticks_left
            ending = 0 < left <= world.rules.fright.flashes * FLASH_TICKS
            white = settings.reduced_flashing or (left - 1) % FLASH_TICKS >= FLASH_TICKS // 2
            look = "flashing" if ending and white else "frightened"
        feet = 0 if mode is FLEE else actor_sprite.animation.ticks // 5 % sprites.FEET_FRAMES
        # All frightened ghosts look alike, and can share their pictures.
        name, facing = ("", LEFT) if mode is FREIGHT else (actor.name, actor_sprite.animation.facing)
        layers = [sprites.ghost(size, name, facing, feet, look, settings.color_blind)]
        if SpeedChange in actor.parts and mode is not FLEE:
            layers.append(sprites.halo(size * 7 // 5, ICE))
        return layers

    def _stays(self, ghost: Entity) -> bool:
        """Whether a ghost is still to be seen in a freeze."""
        phase = self.world.phase
        if phase is Phase.GHOST_EATEN:
            return ghost[GhostMovement].eaten_at != self.world.phase_began
        return phase is Phase.READY or (phase in (Phase.DYING, Phase.CLEARED) and self._progress() < _FOLDING_BEGINS)


def _mouth(body: Body) -> tuple[Position, Direction]:
    edge = body.edge
    if body.offset * 2 > edge.length:
        return (edge.end_x / TILE, edge.end_y / TILE), edge.arrival.opposite
    return (edge.x / TILE, edge.y / TILE), edge.direction


def _inside(camera: Camera, node: Position, outward: Direction) -> Rect:
    """The pixels on the maze's side of a portal's mouth."""
    tile = camera.rect(node)
    return tile.inflate(2 * camera.size, 2 * camera.size).move(-outward.dx * camera.size, -outward.dy * camera.size)
