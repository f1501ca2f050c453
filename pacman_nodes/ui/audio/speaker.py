"""The one place that makes sound. It goes by a game's events and snapshots."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import pygame
from pygame.mixer import Channel, Sound

from pacman_nodes.game import events
from pacman_nodes.game.modes import FLEE, PLAY, Phase
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.ui.audio import synth
from pacman_nodes.ui.window import quiet_stderr

_LOOP, _MUNCH, _EFFECT, _JINGLE, _MENU = _CHANNELS = range(5)
_CUES: dict[type[events.Event], tuple[str, int]] = {
    events.PowerPelletEaten: ("power", _EFFECT),
    events.GhostEaten: ("ghost", _EFFECT),
    events.FruitEaten: ("fruit", _EFFECT),
    events.PacmanDied: ("death", _EFFECT),
    events.ExtraLife: ("life", _JINGLE),
    events.LevelCleared: ("clear", _JINGLE),
    events.GameOver: ("over", _MENU),
}
# Leaves room for the channels to add up without clipping.
_HEADROOM = 0.8


class Speaker:
    """Silent until `open`, and for good if there is no audio device."""

    def __init__(self) -> None:
        self.sounds: dict[str, Sound] = {}
        self.channels: list[Channel] = []
        self.volume = 0.0
        self.looping: str | None = None
        self.munches = 0

    def open(self, report: Callable[[str], None]) -> None:
        try:
            with quiet_stderr():
                pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            report("No audio device was found, so the game is silent.")
        else:
            self.channels = [Channel(number) for number in _CHANNELS]

    def warm_up(self) -> None:
        """Make one more sound. Called once a frame, this has them all ready before READY is over."""
        if self.channels and len(self.sounds) < len(synth.RECIPES):
            self._sound(next(name for name in synth.RECIPES if name not in self.sounds))

    def set_volume(self, percent: int) -> None:
        self.volume = _HEADROOM * (percent / 100) ** 1.5  # nearer to how loudness is heard
        for channel in self.channels:
            channel.set_volume(self.volume)

    def click(self, name: str) -> None:
        self._play(name, _MENU)

    def hear(self, snapshot: Snapshot, happened: Iterable[events.Event]) -> None:
        for event in happened:
            if isinstance(event, events.PelletEaten):
                self.munches += 1
                self._play(f"munch{self.munches % 2}", _MUNCH)
            elif isinstance(event, events.LevelStarted) and snapshot.tick == 1:
                self._play("opening", _JINGLE)
            elif isinstance(event, events.GameWon) and snapshot.phase is Phase.WON:
                self._play("win", _JINGLE)
            elif cue := _CUES.get(type(event)):
                self._play(*cue)
        loop = _background(snapshot)
        if loop != self.looping and self.channels:
            self.looping = loop
            if loop:
                self._play(loop, _LOOP, loops=-1)
            else:
                self.channels[_LOOP].stop()

    def hold(self, held: bool) -> None:
        """Pause the game's sounds, or go on with them. Menus can still be heard."""
        for channel in self.channels[:_MENU]:
            if held:
                channel.pause()
            else:
                channel.unpause()

    def stop_all(self) -> None:
        self.looping = None
        for channel in self.channels[:_MENU]:
            channel.stop()

    def _sound(self, name: str) -> Sound:
        if name not in self.sounds:
            self.sounds[name] = Sound(buffer=synth.render(name))
        return self.sounds[name]

    def _play(self, name: str, channel: int, loops: int = 0) -> None:
        if self.channels:
            # Playing resets the channel to full volume, so the sound is silenced until that is put right.
            sound = self._sound(name)
            sound.set_volume(0)
            self.channels[channel].play(sound, loops)
            self.channels[channel].set_volume(self.volume)
            sound.set_volume(1)


def _background(snapshot: Snapshot) -> str | None:
    if snapshot.phase is not PLAY:
        return None
    if any(ghost.mode is FLEE for ghost in snapshot.ghosts):
        return "eyes"
    if any(timer.kind == "fright" for timer in snapshot.timers):
        return "fright"
    total = len(snapshot.pellets)
    stage = (total - snapshot.pellets_left) * synth.SIREN_STAGES // max(1, total)
    return f"siren{min(synth.SIREN_STAGES - 1, stage)}"
