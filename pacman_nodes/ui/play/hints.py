"""A line under the maze that explains a power-up or a feature, the first time that the player meets it."""

from __future__ import annotations

from collections.abc import Iterator

from pacman_nodes.game.modes import PLAY, Phase
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.saves.settings_file import SettingsFile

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
_SHOWN_TICKS, _GAP_TICKS = 270, 30
_LOOK_EVERY = 10  # ticks


class Hints:
    def __init__(self, settings_file: SettingsFile) -> None:
        self.settings_file = settings_file
        self.showing: str | None = None
        self.age = _SHOWN_TICKS + _GAP_TICKS
        self.unsaved: list[str] = []

    def follow(self, board: BoardDescription, snapshot: Snapshot) -> None:
        self.age += 1
        if self.showing and self.age >= _SHOWN_TICKS:
            self.unsaved.append(self.showing)
            self.showing = None
        if self.unsaved and snapshot.phase not in (PLAY, Phase.GHOST_EATEN):  # writing the file could cost a frame
            self.save()
        if self.age >= _SHOWN_TICKS + _GAP_TICKS and snapshot.tick % _LOOK_EVERY == 0 and snapshot.phase is PLAY:
            settings = self.settings_file.values
            seen = (*settings.hints_seen, *self.unsaved)
            if settings.hints and (name := next((name for name in _due(board, snapshot) if name not in seen), None)):
                self.showing, self.age = name, 0

    def save(self) -> None:
        """Remember those that have been shown to their end."""
        if self.unsaved:
            self.settings_file.change(hints_seen=(*self.settings_file.values.hints_seen, *self.unsaved))
            self.unsaved = []

    @property
    def text(self) -> str:
        return HINTS[self.showing] if self.showing and self.settings_file.values.hints else ""


def _due(board: BoardDescription, snapshot: Snapshot) -> Iterator[str]:
    """What there is to explain now. What will soon be gone comes first."""
    if snapshot.fruit:
        yield "refill" if snapshot.rush else snapshot.fruit.effect or "fruit"
    if snapshot.rush and snapshot.chain:
        yield "chain"
    yield from (timer.kind for timer in snapshot.timers if timer.kind in ("fright", "shield"))
    if (
        snapshot.goal
        and snapshot.goal.has_exit
        and snapshot.goal.only_exit_is_left
        and board.goal
        and board.goal.pellets
    ):
        yield "exit"
    for gate in board.gates:
        if gate.kind != "open_when":
            yield "timed_switch" if gate.seconds else gate.kind
    if snapshot.sight:
        yield "dark"
    if any(ghost.sleep == "asleep" for ghost in snapshot.ghosts):
        yield "sleeper"
    if any(ghost.patrol for ghost in board.ghosts):
        yield "patrol"
    if board.bridges:
        yield "bridge"
