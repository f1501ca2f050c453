"""The game's own lettering, as pen strokes.

A point is two characters, x then y: a digit, or a letter for a half (a is 0.5, b is 1.5 and so on). Capitals run
from y = 0 to 6, small letters from 2, and tails go down to 8. A stroke that begins with ~ has rounded corners.
"""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from math import dist

from pacman_nodes.ui.art.pen import Point

_TABLE = r"""
A ~06004046 0d4d
B 0006 ~00d0d303 ~03434606
C ~40000646
D 0006 ~00404606
E d00006d6 0333
F d00006 0333
G ~40000646 464323
H 0006 4046 0343
I 0020 1016 0626
J ~d0d6060e
K 0006 401346 0313
L 0006d6
M 0600c45056
N 06004640
O ~204046060020
P 0600 ~00404d0d
Q ~204046060020 ce47
R 0600 ~00404d0d 2d46
S ~d00003434606
T 0040 2026
U ~00064640
V 002640
W 00b631e660
X 0046 4006
Y 002340 2326
Z 00400646
a ~a2d2d6 ~d40406d6
b 0006 ~02d2d606
c ~32020636
d d0d6 ~d20206d6
e 04d4 ~d4d2020636
f ~301016 02c2
g ~d2d8a8 ~d20206d6
h 0006 ~02d2d6
i 0206 00
j ~b2b808 b0
k 0006 320436
l ~000616
m 0602 ~025256 c2c6
n 0602 ~02d2d6
o ~b2d2d60602b2
p 0208 ~02d2d606
q d2d8 ~d20206d6
r 0206 ~0402c2
s ~320204343606
t ~1a1636 0232
u ~0206d6 d2d6
v 022642
w 0216c34652
x 02d6 d206
y ~0206d6 ~d2d8a8
z 02320636
0 ~b0d0d60600b0
1 a12026 a6d6
2 ~00d0d30306 06d6
3 ~00d0d313 ~13d3d606
4 36300ede
5 d0000c ~0cdcd606
6 ~300006d6dc0c
7 00d016
8 ~b0d0d30300b0 ~b3d3d60603b3
9 ~a6d6d0000ddd
. 06
, af07
: 02 06
; a2 af07
! 0004 06
? ~003033b3b4 b6
' 000b
" 000b b0bb
` 001b
- 0dcd
+ 0d4d 2b2f
= 0cdc 0ede
* 2024 a1d3 a3d1
/ 3006
\ 0036
| 0007
_ 0747
( ~b00106b7
) ~00b1b607
[ b00007b7
] 00b0b707
{ ~201013 130d14 ~141727
} ~001013 132d14 ~141707
< 310d36
> 013d06
# b016 d036 02e2 04e4
% e006 ~a0b0b20200a0 ~d4e4e63634d4
& ~46a1a0303b0406d644
@ ~f7070060653532b2b535
$ ~d10103d3df0f 2027
^ 022042
~ ~04123442
· 0d
… 06 26 46
ß ~0600d0d3b3 ~b3d3d6b6
ø ~b2d2d60602b2 d107
Ø ~204046060020 4006
ł ~101626 042c
"""
_ACCENTS = {
    "\u0300": "10ca",
    "\u0301": "1ac0",
    "\u0302": "aa20da",
    "\u0303": "aab0cad0",
    "\u0308": "aa 3a",
    "\u030a": "2a",
    "\u030c": "a02ad0",
    "\u0327": "2627b8",
}
_GLYPHS = {line[0]: line[2:] for line in _TABLE.strip().splitlines()} | {"ı": "0206"}  # noqa: RUF001
_CORNER = 1.5


@lru_cache(maxsize=512)
def strokes_of(char: str) -> tuple[list[list[Point]], float] | None:
    """Return a character's strokes and width, or None if the lettering does not have it."""
    parts = char if char in _GLYPHS else unicodedata.normalize("NFD", char)
    base, accents = parts[0], parts[1:]
    if base not in _GLYPHS or any(accent not in _ACCENTS for accent in accents):
        return None
    strokes = _parse(_GLYPHS["ı" if base == "i" and accents else base])  # noqa: RUF001
    width = 3.5 if base.isdigit() else max(x for stroke in strokes for x, _ in stroke)
    for accent in accents:
        lift = 0 if accent == "\u0327" else 2 if base.isupper() else 0.1
        strokes += [[(x + width / 2 - 1.75, y - lift) for x, y in stroke] for stroke in _parse(_ACCENTS[accent])]
    return strokes, width


def _parse(code: str) -> list[list[Point]]:
    strokes = []
    for word in code.split():
        values = [float(char) if char.isdigit() else ord(char) - ord("a") + 0.5 for char in word.lstrip("~")]
        points = list(zip(values[::2], values[1::2], strict=True))
        strokes.append(_rounded(points) if word[0] == "~" else points)
    return strokes


def _rounded(points: list[Point]) -> list[Point]:
    """Replace each corner by a curve. A side between two corners gives half of itself to each."""
    curve = [points[0]]
    for index in range(1, len(points) - 1):
        before, corner, after = points[index - 1 : index + 2]
        room_before = dist(before, corner) / (1 if index == 1 else 2)
        room_after = dist(corner, after) / (1 if index == len(points) - 2 else 2)
        start = _between(corner, before, min(_CORNER, room_before) / dist(before, corner))
        end = _between(corner, after, min(_CORNER, room_after) / dist(corner, after))
        for step in range(6):
            curve.append(_between(_between(start, corner, step / 5), _between(corner, end, step / 5), step / 5))
    return [*curve, points[-1]]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
