"""The music, all of it our own.

Bars are parted by `|`, and the words of a bar share its time equally: `-` holds the note before, and `.` is a rest.
A melody names notes. A bass or an arpeggio names degrees of the bar's chord: 1, 3, 5, and 8 for the octave.
Drums are k (kick), s (snare), h (hi-hat), and t and o (tick and tock).
"""

from __future__ import annotations

from typing import NamedTuple


class Phrase(NamedTuple):
    chords: str  # one for each bar
    melody: str


class Tune(NamedTuple):
    """It runs: the opening, a half close, the opening again, a full close, and the bridge that leads back."""

    bar_seconds: float
    lead: str  # an instrument
    opening: Phrase
    half_close: Phrase
    full_close: Phrase
    bridge: Phrase
    # Each of these has a calm form and a driving one.
    bass: tuple[str, str]
    arpeggio: tuple[str, str]
    drums: tuple[str, str]

    @property
    def bars(self) -> list[tuple[str, str]]:
        """Return the chord and the melody of each."""
        phrases = self.opening, self.half_close, self.opening, self.full_close, self.bridge
        return [bar for chords, melody in phrases for bar in zip(chords.split(), melody.split("|"), strict=True)]


_TITLE = Tune(  # F major, broad
    2.15,
    "square",
    Phrase("F C Dm Bb", "C5 - F5 G5 A5 - - C6 | G5 - - E5 C5 - . C5 | D5 - F5 G5 A5 - - D6 | Bb5 - A5 F5 D5 - - ."),
    Phrase("F Gm Bb C", "C5 - F5 G5 A5 - C6 - | Bb5 - A5 G5 D5 - G5 - | F5 - - D5 F5 - G5 A5 | G5 - - - - - . ."),
    Phrase("Gm C F F", "D5 - G5 A5 Bb5 - D6 - | C6 - Bb5 G5 E5 - G5 - | F5 - - - A5 - G5 - | F5 - - - - - . ."),
    Phrase(
        "Bb C Am Dm Gm Am Bb C",
        "D6 - - C6 Bb5 - F5 - | E5 - G5 - C6 - - . | C6 - - Bb5 A5 - E5 - | F5 - A5 - D6 - - . |"
        "Bb5 - - A5 G5 - D5 - | E5 - A5 - C6 - A5 - | D6 - C6 - Bb5 - F5 - | G5 - - - E5 - D5 -",
    ),
    bass=("1 - - 1 5 - 1 -", "1 1 8 1 5 1 8 5"),
    arpeggio=("1 5 8 5 3 5 8 5", "1 3 5 8 5 3 5 8 1 3 5 8 5 3 5 8"),
    drums=("k . h k s . h .", "k h h k s h k h"),
)
_CLASSIC = Tune(  # D minor, off the beat
    1.85,
    "pulse",
    Phrase(
        "Dm Dm Bb C", "D5 . F5 A5 . A5 G5 F5 | A5 - . D5 F5 E5 D5 . | D5 . F5 Bb5 . Bb5 A5 F5 | G5 - . C5 E5 F5 G5 ."
    ),
    Phrase("Dm F Gm A", "A5 . F5 A5 . D6 C6 A5 | C6 - . A5 F5 G5 A5 . | Bb5 . A5 G5 . D5 G5 Bb5 | A5 - - . E5 . C#5 ."),
    Phrase("Gm A Dm Dm", "Bb5 . G5 Bb5 . D6 C6 Bb5 | A5 - . E5 A5 G5 E5 C#5 | D5 - F5 - A5 - F5 E5 | D5 - - - . . . ."),
    Phrase(
        "Gm C F Bb Gm Dm Bb A",
        "Bb5 - - A5 G5 - D5 - | E5 - G5 - C6 - Bb5 - | A5 - - G5 F5 - C5 - | D5 - F5 - Bb5 - A5 - |"
        "G5 - - A5 Bb5 - D6 - | A5 - - G5 F5 - D5 - | F5 . F5 G5 . F5 D5 F5 | E5 - A5 - C#6 - . .",
    ),
    bass=("1 - . 1 . 5 8 5", "1 8 1 8 1 8 5 8"),
    arpeggio=(". 3 . 5 . 3 . 5", "1 3 5 8 1 3 5 8 1 3 5 8 5 3 5 3"),
    drums=("k . h . s . h .", "k . h h s . h k k . h h s . h h"),
)
_RUSH = Tune(  # D minor, in threes against the beat
    1.62,
    "pulse",
    Phrase("Dm Bb F C", "A5 - - D5 - - A5 - | Bb5 - - F5 - - D5 F5 | A5 - - C6 - - A5 - | G5 - - E5 - C5 E5 G5"),
    Phrase("Dm Bb Gm A", "A5 - - D6 - - A5 - | Bb5 - - D6 - - C6 Bb5 | G5 - - Bb5 - - A5 G5 | A5 - E5 - A5 - C#6 -"),
    Phrase("Bb C Dm Dm", "F5 - - Bb5 - - D6 - | E6 - - C6 - - G5 C6 | D6 - - A5 - - F5 A5 | D6 - - - . . . ."),
    Phrase(
        "Gm Gm Dm Dm Bb C A A",
        "G5 G5 . G5 Bb5 . G5 . | D6 - C6 Bb5 - A5 G5 . | F5 F5 . F5 A5 . F5 . | D6 - C6 A5 - G5 F5 . |"
        "D5 F5 Bb5 D5 F5 Bb5 D6 - | E5 G5 C6 E5 G5 C6 E6 - | E6 - - C#6 - - A5 - | E5 G5 A5 . C#6 . A5 .",
    ),
    bass=("1 8 1 8 1 8 1 8", "1 . 8 8 1 . 8 8 1 . 8 8 1 5 8 5"),
    arpeggio=("8 5 3 8 5 3 8 5", "8 5 3 8 5 3 8 5 8 5 3 8 5 3 5 3"),
    drums=("k h k h k h k h", "k . h h s . h h k . h k s . h h"),
)
_GARDEN = Tune(  # F major, a jig
    2.2,
    "flute",
    Phrase(
        "F Bb F C",
        "A5 - F5 C5 - F5 A5 - Bb5 C6 - - | D6 - Bb5 F5 - Bb5 D6 - C6 Bb5 - - |"
        "A5 - C6 A5 - F5 C5 - F5 A5 - - | G5 - A5 G5 - E5 C5 - - . . .",
    ),
    Phrase(
        "Dm Am Bb C",
        "D5 - F5 A5 - F5 D6 - C6 A5 - - | C5 - E5 A5 - E5 C6 - Bb5 A5 - - |"
        "Bb5 - A5 F5 - D5 F5 - G5 Bb5 - A5 | G5 - - E5 - F5 G5 - - . . .",
    ),
    Phrase(
        "Bb C F F",
        "D5 - F5 Bb5 - C6 D6 - C6 Bb5 - - | C6 - Bb5 G5 - E5 C5 - E5 G5 - - |"
        "F5 - A5 C6 - A5 F5 - G5 A5 - G5 | F5 - - - - - . . . . . .",
    ),
    Phrase(
        "Dm Gm C F Bb Gm G C",
        "A5 - - - - G5 F5 - E5 D5 - - | Bb5 - - - - A5 G5 - F5 D5 - - |"
        "G5 - - - - F5 E5 - D5 C5 - E5 | F5 - G5 A5 - Bb5 C6 - - . . . |"
        "D6 - - - - C6 Bb5 - A5 F5 - - | G5 - A5 Bb5 - G5 D5 - - G5 - - |"
        "B5 - A5 G5 - A5 B5 - C6 D6 - - | C6 - - G5 - - E5 - F5 G5 - .",
    ),
    bass=("1 - . 5 - . 1 - . 5 - .", "1 - 1 5 - 5 8 - 8 5 - 3"),
    arpeggio=(". . 3 . . 5 . . 3 . . 5", "1 3 5 8 5 3 1 3 5 8 5 3"),
    drums=("k . . h . h k . . h . .", "k . h s . h k . k s h h"),
)
_KEEP = Tune(  # D dorian, a march
    2.05,
    "horn",
    Phrase("Dm C Dm Am", "D5 - - A4 D5 E5 F5 - | E5 - C5 - G4 - C5 E5 | D5 - - A4 D5 F5 A5 - | A5 G5 E5 C5 E5 - - ."),
    Phrase("F G Bb A", "F5 - - G5 A5 - C6 - | B5 - G5 - D5 - G5 - | F5 - - E5 D5 - F5 - | E5 - - - A4 - C#5 -"),
    Phrase("F G Am Dm", "F5 - - G5 A5 - C6 - | D6 - B5 - G5 - B5 - | A5 - - G5 E5 - C5 E5 | D5 - - - - - . ."),
    Phrase(
        "Bb F C Dm Bb F Gm A",
        "F5 - F5 F5 Bb5 - - - | A5 - G5 F5 C5 - - - | E5 - E5 E5 G5 - C6 - | A5 - G5 F5 D5 - - - |"
        "F5 - F5 F5 Bb5 - D6 - | C6 - Bb5 A5 F5 - A5 - | G5 - - A5 Bb5 - G5 - | A5 - E5 - C#5 - A4 -",
    ),
    bass=("1 . 5 . 1 . 5 .", "1 - 1 1 5 - 1 1 1 - 1 1 5 - 8 5"),
    arpeggio=("5 - 3 5 8 - 5 3", "8 5 3 5 8 5 3 5 8 5 3 5 1 3 5 3"),
    drums=("k . . . s . . . k . h h s . . .", "k . h h s . h h k . s s s . h h"),
)
_CLOCKWORKS = Tune(  # A minor, round the circle of fifths like a musical box
    1.95,
    "bell",
    Phrase(
        "Am Dm G C", "A5 E5 C6 E5 A5 E5 B5 C6 | D6 . A5 . F5 G5 A5 . | G5 D5 B5 D5 G5 D5 A5 B5 | C6 . G5 . E5 F5 G5 ."
    ),
    Phrase(
        "F Dm E E", "F5 C5 A5 C5 F5 C5 G5 A5 | F5 . D5 . A5 G5 F5 . | E5 B4 G#5 B4 E5 G#5 B5 D6 | B5 . G#5 . E5 . . ."
    ),
    Phrase(
        "F E Am Am", "F5 C5 A5 C5 C6 B5 A5 F5 | E5 . G#5 . B5 A5 G#5 . | A5 E5 C5 E5 A5 B5 C6 B5 | A5 . E5 . A4 . . ."
    ),
    Phrase(
        "F G Em Am Dm Am B E",
        "C6 - - . A5 . F5 . | D6 - - . B5 . G5 . | B5 - - . G5 . E5 G5 | C6 - B5 - A5 - . . |"
        "A5 - - . F5 . D5 F5 | E5 - - . A5 . C6 . | B5 . F#5 . D#5 . F#5 A5 | G#5 - B5 - E5 - . .",
    ),
    bass=("1 . 8 . 5 . 8 .", "1 8 5 8 1 8 5 8"),
    arpeggio=(". 3 . 3 . 5 . 3", "1 5 3 5 8 5 3 5 1 5 3 5 8 5 3 5"),
    drums=("t . o . t . o .", "k . t t s . o . k . t k s . o o"),
)
_MIDNIGHT = Tune(  # G minor, a waltz
    1.5,
    "glass",
    Phrase("Gm Gm Eb D", "D5 - - - G5 A5 | Bb5 - A5 - G5 - | G5 - - - Eb5 G5 | F#5 - - - D5 -"),
    Phrase("Cm Gm A D", "Eb5 - - - G5 C6 | Bb5 - - A5 G5 - | E5 - A5 - C#6 - | D6 - - - . ."),
    Phrase("Cm D Gm Gm", "C6 - - Bb5 G5 Eb5 | D5 - F#5 - A5 - | G5 - - - Bb5 A5 | G5 - - - . ."),
    Phrase(
        "Eb Bb Cm Gm Ab Cm D D",
        "Bb5 - - - Eb6 - | D6 - - C6 Bb5 - | G5 - - - C6 - | Bb5 - - A5 G5 - |"
        "Ab5 - C6 - Eb6 - | Eb6 - D6 C6 G5 - | A5 - - - F#5 - | D5 - F#5 - A5 -",
    ),
    bass=("1 - - - 5 -", "1 1 8 1 5 1"),
    arpeggio=(". . 3 5 8 5", "1 3 5 8 5 3 1 3 5 8 5 3"),
    drums=("k k . . h .", "k . k . s . h h s . h h"),
)
TUNES = {
    "title": _TITLE,
    "classic": _CLASSIC,
    "rush": _RUSH,
    "garden": _GARDEN,
    "keep": _KEEP,
    "clockworks": _CLOCKWORKS,
    "midnight": _MIDNIGHT,
}
