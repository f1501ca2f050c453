"""The one place that makes sound. It goes by a game's events and snapshots."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import pygame
from pygame.mixer import Channel, Sound

from pacman_nodes import events
from pacman_nodes.game.snapshot import Snapshot, chain_stage
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.modes import FLEE, PLAY, Phase
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.art.themes import theme_named
from pacman_nodes.ui.audio import synth
from pacman_nodes.ui.audio.music import Music, loudness_of, tension_of
from pacman_nodes.ui.window import quiet_stderr

_LOOP, _MUNCH, _EFFECT, _JINGLE, _PICKUP, _GATE, _ALERT, _MENU = _CHANNELS = range(8)
_MUSIC = len(_CHANNELS)
_CUES: dict[type[events.Event], tuple[str, int]] = {
    events.PowerPelletEaten: ("power", _EFFECT),
    events.FruitEaten: ("fruit", _EFFECT),
    events.KeyTaken: ("key", _PICKUP),
    events.PacmanDied: ("death", _EFFECT),
    events.ExtraLife: ("life", _JINGLE),
    events.LevelCleared: ("clear", _JINGLE),
    events.GameOver: ("over", _MENU),
}
_EFFECT_SOUNDS = {"hide": "key", "show": "fruit_here", "frighten": "power", "arrive": "wake"}
# Leaves room for the channels to add up without clipping.
_HEADROOM = 0.8
_WARNING_BEAT = 30  # ticks
_TENSION_BEAT = 20


class Speaker:
    """Silent until `open`, and for good if there is no audio device."""

    def __init__(self) -> None:
        self.sounds: dict[str, Sound] = {}
        self.channels: list[Channel] = []
        self.volume = 0.0
        self.looping: str | None = None
        self.munches = 0
        self.music = Music()
        self.heard: Snapshot | None = None

    def open(self, report: Callable[[str], None]) -> None:
        try:
            with quiet_stderr():
                pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            report("No audio device was found, so the game is silent.")
        else:
            pygame.mixer.set_num_channels(_MUSIC + 1)
            self.channels = [Channel(number) for number in _CHANNELS]
            self.music.channel = Channel(_MUSIC)

    def close(self) -> None:
        self.music.stop()
        self.music.channel = None

    def advance(self, seconds: float) -> None:
        """Call it once a frame. It keeps the music going, and has every sound made before READY is over."""
        self.music.advance(seconds)
        if self.channels and len(self.sounds) < len(synth.RECIPES):
            self._sound(next(name for name in synth.RECIPES if name not in self.sounds))

    def set_volume(self, percent: int, music_percent: int) -> None:
        self.volume = _HEADROOM * (percent / 100) ** 1.5  # nearer to how loudness is heard
        self.music.volume = self.volume * (music_percent / 100) ** 1.5
        for channel in self.channels:
            channel.set_volume(self.volume)

    def play_menu_music(self) -> None:
        """Play the tune of the title and the map. It goes on if it is playing already, until `stop_all` or a game."""
        self.music.tune, self.music.tension, self.music.loudness, self.music.held = "title", 0, 1, False

    def click(self, name: str) -> None:
        self._play(name, _MENU)

    def hear(self, snapshot: Snapshot, happened: Iterable[events.Event], board: BoardDescription | None = None) -> None:
        """The board has the tune, and the goal that tightens it. Without one there is no music."""
        for event in happened:
            if cue := self._cue_of(event, snapshot):
                self._play(*cue)
        if self.heard and self.heard.phase is PLAY and _is_next(self.heard, snapshot):
            for cue in _cues_between(self.heard, snapshot):
                self._play(*cue)
        self.heard = snapshot
        if board:
            self._steer_music(board, snapshot)
        else:
            self.music.tune = None
        loop = _background(snapshot, siren=not (self.music.tune and self.music.volume))
        if loop != self.looping and self.channels:
            self.looping = loop
            if loop:
                self._play(loop, _LOOP, loops=-1)
            else:
                self.channels[_LOOP].stop()

    def _cue_of(self, event: events.Event, snapshot: Snapshot) -> tuple[str, int] | None:
        match event:
            case events.PelletEaten():
                self.munches += 1
                return f"munch{2 * chain_stage(snapshot) + self.munches % 2}", _MUNCH
            case events.GhostEaten():
                stage = snapshot.chain // 3 if snapshot.rush else min(3, max(0, snapshot.chain - 1))
                return f"ghost{min(stage, synth.GHOST_PITCHES - 1)}", _EFFECT
            case events.LevelStarted() if snapshot.tick == 1:
                return "opening", _JINGLE
            case events.GameWon() if snapshot.phase is Phase.WON:
                return "win", _JINGLE
            case events.GateChanged() if snapshot.phase is not Phase.READY:
                return "gate_open" if event.open else "gate_shut", _GATE
        return _CUES.get(type(event))

    def _steer_music(self, board: BoardDescription, snapshot: Snapshot) -> None:
        """It begins with play, after the opening tune, and runs on unheard through a death."""
        music, tune = self.music, theme_named(board.theme).tune
        if snapshot.phase is PLAY:
            music.tune = tune
        elif music.tune != tune or snapshot.phase in (Phase.CLEARED, Phase.WON, Phase.OVER):
            music.tune = None
        music.loudness = loudness_of(snapshot)
        if snapshot.tick % _TENSION_BEAT == 0 or snapshot.phase is Phase.READY:
            music.tension = tension_of(board, snapshot)

    def hold(self, held: bool) -> None:
        """Pause the game's sounds, or go on with them. Menus can still be heard."""
        self.music.held = held
        for channel in self.channels[:_MENU]:
            if held:
                channel.pause()
            else:
                channel.unpause()

    def stop_all(self) -> None:
        self.looping = self.heard = self.music.tune = None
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


def _is_next(before: Snapshot, now: Snapshot) -> bool:
    return (before.tick + 1, before.level_number) == (now.tick, now.level_number)


def _cues_between(before: Snapshot, now: Snapshot) -> Iterator[tuple[str, int]]:
    """Yield the sounds of what has no event. On one channel, a later one replaces an earlier."""
    for cue in sorted(now.cues, key=lambda cue: cue.kind != "hide"):
        if name := _EFFECT_SOUNDS.get(cue.kind, cue.kind if cue.kind in synth.RECIPES else None):
            yield name, _ALERT if cue.kind in ("trap", "say") else _PICKUP
    if now.on_switch and now.on_switch != before.on_switch:
        yield "switch", _PICKUP
    for gate in now.gates:
        if gate.ticks_left is not None and gate.ticks_left % _WARNING_BEAT == 0 and gate.changes_soon:
            yield "gate_warning", _ALERT
    if now.fruit and now.fruit != before.fruit:
        yield "fruit_here", _PICKUP
    if now.rush and before.rush:
        if now.rush.gear > before.rush.gear:
            yield "gear", _GATE
        if len(now.rush.train) > len(before.rush.train):
            yield "wake", _EFFECT
        if now.pellets_left > before.pellets_left:
            yield "refill", _JINGLE
        if now.rush.time_is_short and now.rush.ticks_left % TICKS_PER_SECOND == 0:
            yield "countdown" if now.rush.ticks_left else "time_up", _ALERT
    if now.goal and before.goal:
        if now.goal.has_exit and now.goal.only_exit_is_left and not before.goal.only_exit_is_left:
            yield "exit", _JINGLE
        if now.time_is_up:
            yield "time_up", _ALERT
        elif now.goal.time_is_short and (now.goal.ticks_left or 0) % TICKS_PER_SECOND == 0:
            yield "countdown", _ALERT
    for index, ghost in enumerate(now.ghosts):
        if ghost.sleep == "waking" and before.ghosts[index].sleep == "asleep":
            yield "wake", _EFFECT


def _background(snapshot: Snapshot, siren: bool) -> str | None:
    """The siren is for those who play without music, with which it would clash."""
    if snapshot.phase is not PLAY:
        return None
    for ghost in snapshot.ghosts:
        if ghost.mode is FLEE:
            return "eyes"
    if snapshot.has_timer("fright"):
        return "fright"
    if not siren:
        return None
    total = len(snapshot.pellets)
    stage = (total - snapshot.pellets_left) * synth.SIREN_STAGES // max(1, total)
    return f"siren{min(synth.SIREN_STAGES - 1, stage)}"
