"""Who plays what in one bar of a tune. The higher the tension, the faster and the fuller it is."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pacman_nodes.ui.audio.synth import key_number
from pacman_nodes.ui.audio.tunes import Tune

_FASTER = 0.055  # for each step of tension
_LOWEST_BASS, _LOWEST_ARPEGGIO = key_number("E2"), key_number("G3")
_FILL = ["s", "h", "s", "s"]  # ends every eighth bar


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
    """A note of a chord such as `Bb` or `Dm`, whose root is in the octave from `lowest` up."""
    root = lowest + (key_number(chord.removesuffix("m") + "4") - lowest) % 12
    return root + {"1": 0, "3": 3 if chord.endswith("m") else 4, "5": 7, "8": 12}[degree]


def _part(instrument: str, loudness: float, bar: str, key_of: Callable[[str], int]) -> Part:
    return Part(instrument, loudness, [(start, length, key_of(word)) for start, length, word in notes_of(bar)])
