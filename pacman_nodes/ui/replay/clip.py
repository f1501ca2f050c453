"""A stretch of a replay as an animated GIF. Only this needs Pillow, which is optional."""

from __future__ import annotations

from collections.abc import Iterator

import pygame
from PIL import GifImagePlugin, Image, ImageChops

from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.replay.playback import Playback

SIZE = 448, 592
TICKS_A_PICTURE = 3  # a GIF counts in hundredths of a second, and this makes five
_MILLISECONDS = TICKS_A_PICTURE * 1000 // TICKS_PER_SECOND
_CLEAR = 255  # the one index of the palette that is no colour
_SAMPLES = 12


def clip_pieces(replay: Replay, start: int, stop: int) -> Iterator[bytes]:
    """Yield the file a picture at a time, so that a long clip takes no more memory than its size."""
    playback = Playback(replay, replay.summary.conditions)
    surface = pygame.Surface(SIZE, 0, 32)
    palette = _palette(playback, surface, start, stop)
    playback.seek_with_effects(start)
    before = None
    while True:
        picture = _photograph(playback, surface).quantize(palette=palette, dither=Image.Dither.NONE)
        yield _first(picture) if before is None else _changes(before, picture)
        before = picture
        if playback.index + TICKS_A_PICTURE > stop:
            break
        for _ in range(TICKS_A_PICTURE):
            playback.step()
    yield b";"


def _photograph(playback: Playback, surface: pygame.Surface) -> Image.Image:
    playback.draw(surface, Settings())
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))


def _palette(playback: Playback, surface: pygame.Surface, start: int, stop: int) -> Image.Image:
    """Make one palette for all pictures, so that what stands still is stored once."""
    samples = Image.new("RGB", (SIZE[0], SIZE[1] * _SAMPLES))
    for sample in range(_SAMPLES):
        playback.seek_with_effects(start + (stop - start) * sample // (_SAMPLES - 1))
        samples.paste(_photograph(playback, surface), (0, SIZE[1] * sample))
    return samples.quantize(_CLEAR, Image.Quantize.FASTOCTREE)


def _first(picture: Image.Image) -> bytes:
    full = picture.copy()
    full.putpalette(bytes(picture.getpalette() or ()).ljust(3 * 256, b"\0"))
    header, _ = GifImagePlugin.getheader(full, info={"loop": 0})
    return b"".join([*header, *GifImagePlugin.getdata(full, duration=_MILLISECONDS, disposal=1)])


def _changes(before: Image.Image, picture: Image.Image) -> bytes:
    """Keep only the pixels that differ; through the others the picture before shows."""
    old, new = (Image.frombytes("L", SIZE, each.tobytes()) for each in (before, picture))
    difference = ImageChops.difference(old, new)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = new.crop(box)
    patch.paste(_CLEAR, mask=difference.crop(box).point(lambda value: 0 if value else 255))
    return b"".join(GifImagePlugin.getdata(patch, box[:2], duration=_MILLISECONDS, disposal=1, transparency=_CLEAR))
