"""Compressing the parts of a replay, and unpacking them within limits."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from pacman_nodes.replays.columns import codec_for
from pacman_nodes.replays.damage import DamageError, require

_SIZE_BYTES = 4


def compress(plain: bytes) -> bytes:
    return len(plain).to_bytes(_SIZE_BYTES, "big") + zlib.compress(plain)


def unpacked_size(data: bytes) -> int:
    return int.from_bytes(data[:_SIZE_BYTES], "big")


def decompress(data: bytes, most_bytes: int) -> bytes:
    size, inflater = unpacked_size(data), zlib.decompressobj()
    require(size <= most_bytes, f"a part would unpack to {size} bytes, and the most is {most_bytes}")
    try:
        plain = inflater.decompress(data[_SIZE_BYTES:], size + 1)
    except zlib.error:
        raise DamageError("a part does not unpack") from None
    require(len(plain) == size and inflater.eof, "a part does not unpack to the size that it states")
    return plain


def pack(kind: type, records: Sequence[Any]) -> bytes:
    return compress(msgspec.msgpack.encode(codec_for(kind).encode(records)))


def unpack(kind: type, data: bytes, count: int, most_bytes: int) -> Sequence[Any]:
    plain = decompress(data, most_bytes)
    try:
        columns: Any = msgspec.msgpack.decode(plain)
        return codec_for(kind).decode(columns, count)
    except (msgspec.DecodeError, RecursionError, ValueError, OverflowError, TypeError) as fault:
        raise DamageError(str(fault)) from None
