"""Turning a bar of music into samples, quickly enough to do it during play.

A loop over samples would be too slow. So a run of samples is held as one long integer, with 16 bits for each:
multiplying it sets their loudness, and adding two mixes them, all at once. As bytes they are unsigned, so that
a negative sample borrows nothing from its neighbour.
"""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from math import exp, pi, sin
from random import Random
from typing import NamedTuple

from pacman_nodes.ui.audio.synth import RATE, frequency, key_number, wave_table
from pacman_nodes.ui.audio.tunes import Tune

_FASTER = 0.055  # for each step of tension
_LOWEST_BASS, _LOWEST_ARPEGGIO = key_number("E2"), key_number("G3")
_FILL = ["s", "h", "s", "s"]  # ends every eighth bar
_SILENCE = (0x8000).to_bytes(2, sys.byteorder)
_LOOP_PEAK = 200
_LOOP_LENGTHS = 120, 420  # samples; loudness changes only between loops, where the wave crosses zero
_RELEASE = 0.03  # seconds
_VIBRATO = (0, 1, 1, 0, -1, -1)
_VIBRATO_RATE, _VIBRATO_DELAY = 5.5, 0.22


class Note(NamedTuple):
    start: float  # as a share of the bar
    length: float
    word: str


class Part(NamedTuple):
    """It plays one note at a time."""

    instrument: str
    loudness: float
    notes: list[tuple[float, float, int]]  # start, length and key number


class Bar(NamedTuple):
    seconds: float
    parts: list[Part]
    drums: list[Note]


def arrange(tune: Tune, number: int, tension: int) -> Bar:
    """Bars count from 0, and on through the repeats."""
    bars = tune.bars
    lap, index = divmod(number, len(bars))
    chord, melody = bars[index]
    in_bridge = index >= len(bars) - len(tune.bridge.chords.split())
    # Every other time round, the first eight bars are an octave down, so that the tune wears less.
    octave = -12 if lap % 2 and index < 8 else 0
    lead = _part(tune.lead, 1, melody, lambda word: key_number(word) + octave)
    step = 1 / len(melody.split())
    echo = [(start + step, min(length, 1 - start - step), key) for start, length, key in lead.notes]
    parts = [
        lead,
        Part("glass", 0.2, [note for note in echo if note[1] > step / 2]),
        _part("bass", 1, tune.bass[tension >= 3], lambda word: chord_key(chord, word, _LOWEST_BASS)),
        _part(
            "pluck", 1, tune.arpeggio[tension >= 2 or in_bridge], lambda word: chord_key(chord, word, _LOWEST_ARPEGGIO)
        ),
    ]
    drums = tune.drums[tension >= 1].split()
    if tension >= 1 and index % 8 == 7:
        drums[-len(_FILL) :] = _FILL
    return Bar(tune.bar_seconds / (1 + _FASTER * tension), parts, notes_of(" ".join(drums)))


def notes_of(bar: str) -> list[Note]:
    words = bar.split()
    notes: list[Note] = []
    for index, word in enumerate(words):
        if word == "-":
            notes[-1] = notes[-1]._replace(length=notes[-1].length + 1 / len(words))
        elif word != ".":
            notes.append(Note(index / len(words), 1 / len(words), word))
    return notes


def chord_key(chord: str, degree: str, lowest: int) -> int:
    """Return a note of a chord such as `Bb` or `Dm`, whose root is in the octave from `lowest` up."""
    root = lowest + (key_number(chord.removesuffix("m") + "4") - lowest) % 12
    return root + {"1": 0, "3": 3 if chord.endswith("m") else 4, "5": 7, "8": 12}[degree]


def _part(instrument: str, loudness: float, bar: str, key_of: Callable[[str], int]) -> Part:
    return Part(instrument, loudness, [(start, length, key_of(word)) for start, length, word in notes_of(bar)])


class Instrument(NamedTuple):
    harmonics: tuple[float, ...]
    level: int  # times _LOOP_PEAK
    decay: float  # seconds in which it falls most of the way to `sustain`
    sustain: float
    attack: float = 0.004
    vibrato: float = 0  # as a share of the pitch


_INSTRUMENTS = {
    "square": Instrument((1, 0, 0.33, 0, 0.18, 0, 0.08), 22, 0.2, 0.6, vibrato=0.006),
    "pulse": Instrument((1, 0.7, 0.33, 0, -0.16, -0.14), 31, 0.12, 0.55, vibrato=0.006),
    "flute": Instrument((1, 0.18, 0.14), 25, 0.2, 0.6, 0.02, 0.006),
    "horn": Instrument((1, 0.55, 0.4, 0.26, 0.16, 0.08), 29, 0.25, 0.65, 0.018, 0.004),
    "bell": Instrument((1, 0.4, 0, 0.3, 0, 0.1), 36, 0.16, 0.12),
    "glass": Instrument((1, 0.08, 0.1), 23, 0.5, 0.55, 0.03, 0.009),
    "pluck": Instrument((1, 0.3, 0.3, 0.1, 0.1), 17, 0.1, 0.2),
    "bass": Instrument((1, 0.45, 0.3, 0.12, 0.08), 31, 0.2, 0.55),  # with overtones, for small loudspeakers
}


def render_bar(bar: Bar) -> Iterator[bytes | None]:
    """Yield None after each small piece of the work, and at last the bar as signed 16-bit mono."""
    length = round(bar.seconds * RATE)
    silence = int.from_bytes(_SILENCE * length, sys.byteorder)
    mixed = _track(length, ((start, _drum(word)) for start, _, word in bar.drums))
    for name, loudness, notes in bar.parts:
        yield None
        sounds = [(start, _note(name, loudness, key, int(held * length))) for start, held, key in notes]
        mixed += _track(length, sounds) - silence
    yield (mixed ^ silence).to_bytes(2 * length, sys.byteorder)


def _track(length: int, sounds: Iterable[tuple[float, bytes]]) -> int:
    track = bytearray(_SILENCE * length)
    for start, sound in sounds:
        at = 2 * int(start * length)
        track[at : at + len(sound)] = sound
    return int.from_bytes(track[: 2 * length], sys.byteorder)


@lru_cache(maxsize=48)
def _note(name: str, loudness: float, key: int, room: int) -> bytes:
    """It has died away within `room` samples."""
    instrument, made = _INSTRUMENTS[name], 0
    loops: list[bytes] = []
    periods, in_tune = _loop_size(key)
    while True:
        seconds = (made + in_tune / 2) / RATE
        bend = _VIBRATO[int(seconds * _VIBRATO_RATE * len(_VIBRATO)) % len(_VIBRATO)] if seconds > _VIBRATO_DELAY else 0
        length = in_tune + round(bend * instrument.vibrato * in_tune)
        made += length
        if made > room:
            return b"".join(loops)
        envelope = instrument.sustain + (1 - instrument.sustain) * exp(-seconds / instrument.decay)
        envelope *= min(1, seconds / instrument.attack, (room - made) / RATE / _RELEASE)
        loop, silence = _loop(instrument.harmonics, periods, length)
        level = round(instrument.level * loudness * envelope)
        loops.append((silence + loop * level).to_bytes(2 * length, sys.byteorder))


@cache
def _loop_size(key: int) -> tuple[int, int]:
    """Return the whole periods and the whole samples that come nearest to a note's pitch."""
    period, (shortest, longest) = RATE / frequency(key), _LOOP_LENGTHS
    counts = [count for count in range(1, int(longest / period) + 1) if count * period >= shortest]
    periods = min(counts, key=lambda count: abs(round(count * period) / (count * period) - 1))
    return periods, round(periods * period)


@cache
def _loop(harmonics: tuple[float, ...], periods: int, length: int) -> tuple[int, int]:
    """Return a few periods of a wave, and as much silence."""
    wave = wave_table(*harmonics)
    samples = _unsigned(_LOOP_PEAK * wave[at * periods * len(wave) // length % len(wave)] for at in range(length))
    silence = int.from_bytes(_SILENCE * length, sys.byteorder)
    return int.from_bytes(samples, sys.byteorder) - silence, silence


@cache
def _drum(word: str) -> bytes:
    # Seconds, the pitch at the start and at the end, and the peaks of the tone and of the noise.
    seconds, start, end, tone, noise = {
        "k": (0.08, 190, 45, 8500, 0),
        "s": (0.08, 240, 170, 2400, 4200),
        "h": (0.03, 0, 0, 0, 2000),
        "t": (0.03, 1760, 1760, 3200, 400),
        "o": (0.04, 1320, 1320, 3200, 400),
    }[word]
    chance, length, samples, angle = Random(0), round(seconds * RATE), [], 0.0
    for at in range(length):
        left = 1 - at / length
        angle += 2 * pi * (end + (start - end) * left**2) / RATE
        samples.append((tone * sin(angle) + noise * left * (2 * chance.random() - 1)) * left * min(1, at / 12))
    return _unsigned(samples)


def _unsigned(samples: Iterable[float]) -> bytes:
    return array("H", [0x8000 + round(sample) for sample in samples]).tobytes()
