"""The words that lie over a game: a level's introduction, READY, game over, and first-time hints."""

from __future__ import annotations

from collections.abc import Iterator

import pygame
from pygame import Rect, Surface

from pacman_nodes.features.feature import Sprite
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.modes import IN_ACTION, PLAY, Phase
from pacman_nodes.saves.settings import SettingsFile
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, PANEL, TEXT, YELLOW, readable
from pacman_nodes.ui.features.goal import goal_sentence
from pacman_nodes.ui.features.picture import FeaturePicture, sprites_near

_BANNERS = {Phase.READY: ("READY!", YELLOW), Phase.DYING: ("TIME UP", BAD), Phase.OVER: ("GAME OVER", BAD)}
_LETTERS_A_SECOND = 20
_LONGEST_READ = 15  # seconds
_MOST_LINES = 7
_WIDTH, _TEXT, _PITCH = 24, 0.66, 1.25  # in units
_SKIP_HINT = "Steer to skip"
# The names are stored in the settings.
HINTS = {
    "fright": "Blue ghosts can be eaten. Each is worth more.",
    "fruit": "Fruit is worth points, but it does not stay.",
    "pacman_fast": "That fruit makes you faster for a while.",
    "pacman_slow": "Careful: that fruit slows you down.",
    "ghosts_slow": "That fruit slows the ghosts for a while.",
    "ghosts_fast": "Careful: that fruit speeds the ghosts up.",
    "shield": "Inside the white ring, no ghost can hurt you.",
    "refill": "Eat the fruit to rebuild the empty half.",
    "train": "Keep moving: the train follows in your steps.",
    "feast": "Turn round, and eat the train!",
    "keys": "A key works the gate that has its sign.",
    "switches": "Run over a switch to flip the gates with its sign.",
    "timed_switch": "A timed gate changes back when its ring runs out.",
    "cycle": "A gate with a clock opens and shuts by itself.",
    "pellets_left": "A gate with a number waits for that many pellets.",
    "bridge": "Nobody meets or turns between a bridge's decks.",
    "patrol": "A guard keeps to his dotted round.",
    "sleeper": "Step inside the ring, and the sleeper wakes.",
    "dark": "In the dark, watch for their eyes.",
    "exit": "The exit is open. Run for it!",
    "thing_kills": "Keep off this: it costs a life.",
    "thing_kill": "Lure a ghost onto this.",
    "thing_teleport": "This takes you somewhere else.",
    "thing_slows_pacman": "This slows you down.",
    "thing_slows_ghosts": "This holds the ghosts back.",
    "thing_speeds_pacman": "This speeds you up.",
    "thing_frighten": "This turns the ghosts blue.",
    "thing_shield": "This shields you for a while.",
    "thing_open": "This opens a gate.",
    "thing_score": "This is worth points.",
}
_SHOWN_TICKS, _GAP_TICKS = 240, 30
_READ_TICKS = 140  # after which one goes early, if what it explains has gone
_LOOK_EVERY = 10  # ticks


def draw_banner(
    area: Surface, board: BoardDescription, snapshot: Snapshot, camera: Camera, unit: float, scrolls: bool
) -> None:
    phase, pacman = snapshot.phase, snapshot.pacman.position
    if phase is Phase.WON:
        _draw_win(area, snapshot, unit)
    elif phase in (Phase.READY, Phase.OVER) or snapshot.time_is_up:
        # Under the home, or else a little way from Pac-Man, so that it never hides him.
        x, y = area.width / 2, _row_clear_of_ghosts(area, snapshot, camera, unit)
        if board.home and not scrolls and abs(board.home.block.bottom + 1 - pacman[1]) > 1:
            x, y = camera.pixel((board.home.entrance[0], board.home.block.bottom + 1))
        text, color = _BANNERS[phase]
        draw_plate(area, text, (x, y), 0.85 * unit, color)


def _row_clear_of_ghosts(area: Surface, snapshot: Snapshot, camera: Camera, unit: float) -> float:
    y, step = camera.pixel(snapshot.pacman.position)[1], max(camera.size, unit)
    inward = step if y < area.height / 2 else -step
    ghosts = [camera.pixel(ghost.position) for ghost in snapshot.ghosts]

    def hides(row: float) -> bool:
        return any(abs(x - area.width / 2) < 3 * unit + step and abs(y - row) < 0.8 * (unit + step) for x, y in ghosts)

    return min((y + tiles * inward for tiles in (2.5, 3.5, 4.5, 1.5)), key=hides)


def _draw_win(area: Surface, snapshot: Snapshot, unit: float) -> None:
    """Draw a plaque, across which Pac-Man chases the ghosts."""
    box = Rect(0, 0, 22 * unit, 11 * unit)
    box.center = area.get_rect().center
    pygame.draw.rect(area, BACKGROUND, box, border_radius=round(unit))
    pygame.draw.rect(area, YELLOW, box, max(1, round(unit / 7)), round(unit))
    write(area, "YOU WIN!", (box.centerx, box.top + 2.6 * unit), 2.2 * unit, YELLOW, "centre")
    again = "The levels come round again" + (", faster." if snapshot.next_lap_is_faster else ".")
    write(area, again, (box.centerx, box.top + 5.6 * unit), 0.7 * unit, TEXT, "centre")
    age, size = snapshot.tick - snapshot.phase_began, max(4, round(1.8 * unit))
    runners = [sprites.frightened_ghost(size, age // 5 % sprites.FEET_FRAMES, False)] * 4
    runners.append(sprites.pacman(size, RIGHT, abs(age % 8 - 4)))
    front = box.left + 34 * unit * snapshot.phase_progress
    area.set_clip(box.inflate(-unit / 2, 0))
    for index, runner in enumerate(runners):
        area.blit(runner, (front - 2.4 * unit * index, box.bottom - 3.4 * unit))
    area.set_clip(None)


def draw_plate(surface: Surface, text: str, centre: tuple[float, float], size: float, color: Color) -> None:
    """Draw text on a dark plate, so that it can be read over anything."""
    plate = Rect(0, 0, width_of(text, size) + 0.8 * size, 1.55 * size)
    plate.center = round(centre[0]), round(centre[1])
    plate.clamp_ip(surface.get_rect())
    pygame.draw.rect(surface, BACKGROUND, plate, border_radius=round(size / 2))
    write(surface, text, plate.center, size, color, "centre")


def reading_seconds(board: BoardDescription) -> float:
    """Return how long the introduction stays, which is 0 if the level has nothing to say."""
    letters = len(board.introduction) + len(goal_sentence(board.goal))
    return min(_LONGEST_READ, 0.8 + letters / _LETTERS_A_SECOND) if letters else 0


def draw_introduction(
    area: Surface, board: BoardDescription, features: list[FeaturePicture], camera: Camera, unit: float, waiting: bool
) -> None:
    """While the game is `waiting` for it, it says how to go on."""
    size, room = _TEXT * unit, _WIDTH * unit
    lines = [(line, TEXT) for line in _lines(board.introduction, size, room)]
    lines += [(line, GOOD) for line in _lines(goal_sentence(board.goal), size, room)]
    title = fitted(board.title, unit, room)
    widest = max(width_of(title, unit), 10 * unit, *(width_of(line, size) for line, _ in lines))
    box = Rect(0, 0, widest + 2.4 * unit, (3.2 + _PITCH * len(lines)) * unit)
    box = _clearest_place(box, area.get_rect().inflate(0, -2 * unit), board, features, camera)
    pygame.draw.rect(area, PANEL, box, border_radius=round(0.7 * unit))
    pygame.draw.rect(area, readable(board.wall_color), box, max(1, round(unit / 10)), round(0.7 * unit))
    write(area, title, (box.centerx, box.top + 1.3 * unit), unit, YELLOW, "centre")
    for index, (line, color) in enumerate(lines):
        write(area, line, (box.centerx, box.top + (2.85 + _PITCH * index) * unit), size, color, "centre")
    if waiting:
        hint = Rect(0, 0, width_of(_SKIP_HINT, 0.45 * unit) + unit, unit)
        hint.center = box.midbottom
        pygame.draw.rect(area, PANEL, hint, border_radius=hint.height // 2)
        write(area, _SKIP_HINT, hint.center, 0.45 * unit, FAINT, "centre")


def _clearest_place(
    card: Rect, room: Rect, board: BoardDescription, features: list[FeaturePicture], camera: Camera
) -> Rect:
    """Find where it hides least of what it may be about and, of such places, the furthest from Pac-Man."""
    pacman = board.pacman_start.position if board.pacman_start else (0, 0)
    things = [(pacman, 100), *((ghost.start.position, 1) for ghost in board.ghosts)]
    things += [(spot, 3) for picture in features for _, spot in picture.landmarks(None, False)]
    icons = [(camera.rect(position).inflate(camera.size, camera.size), worth) for position, worth in things]

    def cost(place: Rect) -> tuple[int, float]:
        hidden = sum(worth for icon, worth in icons if place.colliderect(icon))
        return hidden, -abs(place.centery - camera.pixel(pacman)[1])

    tops = (room.top + (room.height - card.height) * step // 6 for step in range(7))
    return min((card.move_to(midtop=(room.centerx, top)) for top in tops), key=cost)


def _lines(text: str, size: float, room: float) -> list[str]:
    lines = wrapped(text, size, room) if text else []
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [fitted(" ".join(lines[_MOST_LINES - 1 :]), size, room)]
    return lines


class Hints:
    def __init__(self, settings_file: SettingsFile) -> None:
        self.settings_file = settings_file
        self.showing: str | None = None
        self.age = _SHOWN_TICKS + _GAP_TICKS
        self.unsaved: list[str] = []
        self.sprite: Sprite | None = None  # This is what the hint is about.

    def follow(self, board: BoardDescription, snapshot: Snapshot, features: list[FeaturePicture]) -> None:
        self.age += 1
        if self.unsaved and snapshot.phase not in IN_ACTION:  # writing the file could cost a frame
            self.save()
        if self.showing and self.age >= _SHOWN_TICKS:
            self._put_away()
        if snapshot.tick % _LOOK_EVERY or snapshot.phase is not PLAY or not self.settings_file.values.hints:
            return
        seen = (*self.settings_file.values.hints_seen, *self.unsaved)
        due = [name for name in _due(board, snapshot, features) if name not in seen]
        # Blue ghosts will not wait for their turn.
        is_urgent = due[:1] in (["fright"], ["feast"]) and self.showing != due[0]
        if self.showing and (is_urgent or (self.showing not in due and self.age >= _READ_TICKS)):
            self._put_away()
        if due and not self.showing and (is_urgent or self.age >= _SHOWN_TICKS + _GAP_TICKS):
            self.showing, self.age = due[0], 0
            self.sprite = next((sprite for sprite in sprites_near(snapshot) if sprite.hint == due[0]), None)

    def _put_away(self) -> None:
        """One that was cut short comes again."""
        if self.showing and self.age >= _READ_TICKS:
            self.unsaved.append(self.showing)
        self.showing, self.age = None, _SHOWN_TICKS

    def save(self) -> None:
        """Remember those that were shown for long enough to be read."""
        if self.unsaved:
            self.settings_file.change(hints_seen=(*self.settings_file.values.hints_seen, *self.unsaved))
            self.unsaved = []

    @property
    def text(self) -> str:
        return HINTS[self.showing] if self.showing and self.settings_file.values.hints else ""


def _due(board: BoardDescription, snapshot: Snapshot, features: list[FeaturePicture]) -> Iterator[str]:
    """Yield what there is to explain now. What will soon be gone comes first."""
    if snapshot.has_timer("fright"):
        yield "feast" if snapshot.rush else "fright"
    if snapshot.fruit:
        yield "refill" if snapshot.rush else snapshot.fruit.effect or "fruit"
    if snapshot.rush and snapshot.rush.train:
        yield "train"
    if snapshot.has_timer("shield"):
        yield "shield"
    if snapshot.sight:
        yield "dark"
    for picture in reversed(features):
        yield from picture.hints(snapshot)
    if board.bridges:
        yield "bridge"
