"""A line under the maze that explains a power-up or a feature, the first time that the player meets it."""

from __future__ import annotations

from collections.abc import Iterator

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.saves.settings_file import SettingsFile
from pacman_nodes.ui.features.picture import FeaturePicture

# The names are stored in the settings.
HINTS = {
    "fright": "Blue ghosts can be eaten. Each is worth more.",
    "fruit": "Fruit is worth points, but it does not stay.",
    "pacman_fast": "That fruit makes you faster for a while.",
    "pacman_slow": "Careful: that fruit slows you down.",
    "ghosts_slow": "That fruit slows the ghosts for a while.",
    "ghosts_fast": "Careful: that fruit speeds the ghosts up.",
    "shield": "Inside the white ring, no ghost can hurt you.",
    "refill": "Eat the fruit to refill the empty half.",
    "chain": "Eat a power pellet in time to keep the chain.",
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
}
_SHOWN_TICKS, _GAP_TICKS = 240, 30
_READ_TICKS = 140  # after which one goes early, if what it explains has gone
_LOOK_EVERY = 10  # ticks


class Hints:
    def __init__(self, settings_file: SettingsFile) -> None:
        self.settings_file = settings_file
        self.showing: str | None = None
        self.age = _SHOWN_TICKS + _GAP_TICKS
        self.unsaved: list[str] = []

    def follow(self, board: BoardDescription, snapshot: Snapshot, features: list[FeaturePicture]) -> None:
        self.age += 1
        if self.unsaved and snapshot.phase not in (PLAY, Phase.GHOST_EATEN):  # writing the file could cost a frame
            self.save()
        if self.showing and self.age >= _SHOWN_TICKS:
            self._put_away()
        if snapshot.tick % _LOOK_EVERY or snapshot.phase is not PLAY or not self.settings_file.values.hints:
            return
        seen = (*self.settings_file.values.hints_seen, *self.unsaved)
        due = [name for name in _due(board, snapshot, features) if name not in seen]
        # Blue ghosts will not wait for their turn.
        is_urgent = due[:1] == ["fright"] and self.showing != "fright"
        if self.showing and (is_urgent or (self.showing not in due and self.age >= _READ_TICKS)):
            self._put_away()
        if due and not self.showing and (is_urgent or self.age >= _SHOWN_TICKS + _GAP_TICKS):
            self.showing, self.age = due[0], 0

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
    """What there is to explain now. What will soon be gone comes first."""
    if snapshot.has_timer("fright"):
        yield "fright"
    if snapshot.fruit:
        yield "refill" if snapshot.rush else snapshot.fruit.effect or "fruit"
    if snapshot.rush and snapshot.chain:
        yield "chain"
    if snapshot.has_timer("shield"):
        yield "shield"
    if snapshot.sight:
        yield "dark"
    for picture in reversed(features):
        yield from picture.hints(snapshot)
    if board.bridges:
        yield "bridge"
