"""Telling whether a file is a sound, small PNG, without an image library."""

from __future__ import annotations

import struct
import zlib
from typing import NewType

Png = NewType("Png", bytes)
MOST_PIXELS, MOST_PNG_BYTES = 512, 256 * 1024  # The pixels are along each side.
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


def png_fault(data: bytes) -> str:
    """Say what is wrong with a picture, or return nothing."""
    if not data.startswith(_SIGNATURE):
        return "is not a PNG picture"
    if len(data) > MOST_PNG_BYTES:
        return f"is larger than {MOST_PNG_BYTES // 1024} KB, which is the limit"
    try:
        chunks = _chunks(data)
        width, height, depth, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
        if max(width, height) > MOST_PIXELS:
            return f"has {width} x {height} pixels, and the limit is {MOST_PIXELS} x {MOST_PIXELS}"
        needed = height * (1 + (width * depth * _CHANNELS[kind] + 7) // 8)
        if width and height and len(zlib.decompressobj().decompress(chunks[b"IDAT"], needed)) == needed:
            return ""
    except (KeyError, ValueError, struct.error, zlib.error):
        pass
    return "is damaged; save it again"


def _chunks(data: bytes) -> dict[bytes, bytes]:
    chunks: dict[bytes, bytes] = {}
    start = len(_SIGNATURE)
    while b"IEND" not in chunks:
        length, name = struct.unpack_from(">I4s", data, start)
        end = start + 8 + length
        if (zlib.crc32(data[start + 4 : end]),) != struct.unpack_from(">I", data, end):
            raise ValueError
        chunks[name], start = chunks.get(name, b"") + data[start + 8 : end], end + 4
    return chunks
