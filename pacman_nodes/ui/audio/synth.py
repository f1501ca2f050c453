"""The game's sounds, worked out sample by sample. The tunes are our own."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import zip_longest
from math import cos, pi, sin

RATE = 22050
SIREN_STAGES = 5
GHOST_PITCHES = 10
_STEPS = 2048  # in one period of a wave; with fewer, low notes crackle
_BLOCK = 32  # samples for which the pitch is held
Samples = list[int]


@cache
def wave_table(*harmonics: float) -> list[float]:
    """Return one period, from a few harmonics only, so that high notes do not alias."""
    points = [sum(size * sin(2 * pi * n * at / _STEPS) for n, size in enumerate(harmonics, 1)) for at in range(_STEPS)]
    peak = max(points)
    return [point / peak for point in points]


def key_number(name: str) -> int:
    """Return the number of a note such as `F#4` or `Bb3`, as MIDI counts."""
    return "C D EF G A B".index(name[0]) + name.count("#") - name.count("b") + 12 * int(name[-1]) + 12


def frequency(key: int) -> float:
    return 440 * 2 ** ((key - 69) / 12)


_TIMBRES = {"soft": (1, 0, 0.11), "reed": (1, 0.35, 0.33, 0.1, 0.15), "bell": (1, 0.5, 0, 0.2)}


def _tone(seconds: float, pitch: Callable[[float], float], loudness: Callable[[float], float], timbre: str) -> Samples:
    """`pitch` and `loudness` are functions of how far along the tone is, from 0 to 1."""
    wave = wave_table(*_TIMBRES[timbre])
    blocks = max(2, round(seconds * RATE / _BLOCK))
    strides = [pitch(block / blocks) * _STEPS / RATE for block in range(blocks)]
    # A whole number of periods, so that a tone which loops has no click at its seam.
    periods = sum(strides) * _BLOCK / _STEPS
    stretch = max(1, round(periods)) / periods
    samples: Samples = []
    phase = 0.0
    for block, stride in enumerate(strides):
        level, stride = 32767 * loudness(block / blocks), stride * stretch
        ramp = (32767 * loudness((block + 1) / blocks) - level) / _BLOCK  # a step in loudness would click
        samples += [int(wave[int(phase + stride * at) % _STEPS] * (level + ramp * at)) for at in range(_BLOCK)]
        phase += stride * _BLOCK
    return samples


def _glide(seconds: float, start: float, end: float, level: float, timbre: str = "soft") -> Samples:
    return _tone(seconds, lambda t: start * (end / start) ** t, lambda t: level * min(1, t * 20, (1 - t) * 4), timbre)


def _warble(seconds: float, low: float, high: float, level: float, timbre: str = "soft") -> Samples:
    return _tone(seconds, lambda t: low + (high - low) * (1 - cos(2 * pi * t)) / 2, lambda t: level, timbre)


def _melody(notes: str, beat: float, level: float, timbre: str) -> Samples:
    """Play notes such as `F4` or `Bb3`, each one beat long, and one more for each `-` after it."""
    samples: Samples = []
    played: dict[str, Samples] = {}
    for word in notes.split():
        name, beats = word.rstrip("-"), 1 + word.count("-")
        pitch = frequency(key_number(name))
        if word not in played:
            played[word] = _glide(beat * beats, pitch, pitch, level, timbre)
        samples += played[word]
    return samples


def _together(*voices: Samples) -> Samples:
    return [sum(samples) for samples in zip_longest(*voices, fillvalue=0)]


def _in_turn(parts: Iterable[Samples]) -> Samples:
    return [sample for part in parts for sample in part]


def _opening() -> Samples:
    tune = "D5 F5 A5- G5 E5 C5- D5 F5 A5 C6 Bb5 G5 E5 G5 A5- C6- D6---"
    bass = "D3- A3- C3- G3- Bb2- F3- G2- C3- F3- A2- D3---"
    return _together(_melody(tune, 0.116, 0.26, "reed"), _melody(bass, 0.116, 0.3, "soft"))


def _death() -> Samples:
    falls = (_glide(0.17, 880 * 0.84**step, 620 * 0.84**step, 0.36, "reed") for step in range(6))
    return _in_turn([[0] * (RATE // 2), *falls, _glide(0.35, 180, 50, 0.5)])


def _ghost(pitch: int) -> Samples:
    """Return a thud, under a run that starts higher with each ghost of a chain."""
    start = 260 * 1.19**pitch
    run = _in_turn(_glide(0.09, start * 1.4**step, 2 * start * 1.4**step, 0.28, "bell") for step in range(4))
    return _together(run, _glide(0.16, 170, 45, 0.3))


def _siren(pitch: int) -> Samples:
    return _warble(0.62 - 0.07 * pitch, 250 * 1.17**pitch, 360 * 1.17**pitch, 0.09)


RECIPES: dict[str, Callable[[], Samples]] = {
    "move": lambda: _glide(0.04, 660, 700, 0.15),
    "choose": lambda: _melody("A5 D6", 0.05, 0.2, "bell"),
    **{
        f"munch{2 * stage + half}": partial(
            _glide, 0.085, start * 2 ** (step / 12), end * 2 ** (step / 12), 0.27, "reed"
        )
        for stage, step in enumerate((0, 2, 4, 7, 9, 12, 14, 16))  # A chain of pellets climbs a pentatonic scale.
        for half, (start, end) in enumerate(((440, 230), (250, 410)))
    },
    "opening": _opening,
    **{f"siren{pitch}": partial(_siren, pitch) for pitch in range(SIREN_STAGES)},
    "power": lambda: _glide(0.28, 160, 900, 0.34, "bell"),
    "fright": lambda: _warble(0.16, 140, 260, 0.17, "reed"),
    "eyes": lambda: _warble(0.2, 900, 1400, 0.08),
    **{f"ghost{pitch}": partial(_ghost, pitch) for pitch in range(GHOST_PITCHES)},
    "fruit_here": lambda: _melody("A5 D6 A6 D6 A6-", 0.055, 0.17, "bell"),
    "refill": lambda: _melody("D5 F5 A5 C6 D6 F6 A6 C7 D7-", 0.045, 0.2, "bell"),
    "gear": lambda: _in_turn([_glide(0.09, 300, 520, 0.22, "reed"), _glide(0.2, 400, 880, 0.22, "reed")]),
    "fruit": lambda: _melody("G5 D6 B5 G6-", 0.06, 0.3, "bell"),
    "life": lambda: _melody("D6 A6 D6 A6 D6 F6 A6 D7--", 0.08, 0.25, "bell"),
    "death": _death,
    "clear": lambda: _melody("F5 A5 C6 G5 Bb5 D6 A5 C6 F6---", 0.09, 0.3, "reed"),
    "win": lambda: _together(
        _melody("F5 F5 A5 C6- A5 C6- D6 C6 Bb5 D6 F6-----", 0.13, 0.26, "reed"),
        _melody("F3--- A3--- Bb3- C4- F3-----", 0.13, 0.3, "soft"),
    ),
    "key": lambda: _melody("E6 B6 E7-", 0.05, 0.24, "bell"),
    "switch": lambda: _in_turn([_glide(0.035, 900, 600, 0.26, "reed"), _glide(0.05, 420, 300, 0.3, "reed")]),
    "gate_open": lambda: _in_turn([_glide(0.16, 150, 420, 0.26, "reed"), _melody("A5-", 0.05, 0.18, "bell")]),
    "gate_shut": lambda: _in_turn([_glide(0.12, 380, 150, 0.26, "reed"), _glide(0.13, 110, 60, 0.45)]),
    "gate_warning": lambda: _glide(0.035, 1250, 1200, 0.11),
    "exit": lambda: _melody("D5 A5 D6 E6 A6--", 0.075, 0.26, "bell"),
    "wake": lambda: _in_turn([_glide(0.14, 130, 110, 0.3, "reed"), _glide(0.2, 240, 980, 0.3, "reed")]),
    "score": lambda: _melody("B5 E6 B6-", 0.045, 0.24, "bell"),
    "fast": lambda: _glide(0.2, 300, 1300, 0.22, "reed"),
    "slow": lambda: _in_turn([_glide(0.08, 210, 120, 0.35), _glide(0.12, 170, 80, 0.35)]),
    "freeze": lambda: _melody("E7 B6 G6 E6 B5--", 0.04, 0.2, "bell"),
    "shield": lambda: _together(_glide(0.3, 440, 660, 0.15, "bell"), _glide(0.3, 660, 990, 0.12, "bell")),
    "teleport": lambda: _in_turn([_glide(0.08, 1400, 300, 0.2), _glide(0.14, 300, 1800, 0.2)]),
    "trap": lambda: _glide(0.04, 1900, 900, 0.08, "reed"),
    "say": lambda: _melody("G5 C6", 0.05, 0.14, "soft"),
    "countdown": lambda: _melody("B5", 0.09, 0.24, "bell"),
    "time_up": lambda: _melody("Eb4 Eb4 A3--", 0.11, 0.32, "reed"),
    "over": lambda: _melody("A4- F4- G4 E4 D4---", 0.16, 0.3, "reed"),
}


def render(name: str) -> array[int]:
    """Return a sound as signed 16-bit mono at RATE."""
    return array("h", RECIPES[name]())
