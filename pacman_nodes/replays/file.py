"""Reading and writing a replay file. docs/replays.md describes its layout."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar

import msgspec
from msgspec import Meta, Struct

from pacman_nodes.files.outputs import Output
from pacman_nodes.files.saving import write_atomically
from pacman_nodes.files.text import reason
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.replays.checks import check_board
from pacman_nodes.replays.columns import DamageError, deflate, inflate, pack, require, unpack, unpacked_size
from pacman_nodes.replays.records import CHUNK_FRAMES, Chunk, Mark, Summary
from pacman_nodes.replays.replay import Replay, ReplayError

SUFFIX = ".replay"
FORMAT_VERSION = 1
MOST_BYTES = 64 * 2**20
SIGNATURE = b"pacman-nodes replay\x00"

_HEADER = struct.Struct(">HII")  # after the signature: the version, and the size and CRC-32 of all that follows
_PART_SIZE = struct.Struct(">I")
_MOST_PARTS = 20_000
_MOST_SUMMARY_BYTES = 2**14
_MOST_CONTENTS_BYTES = 2**20
_MOST_BOARD_BYTES = 32 * 2**20  # all boards together
_MOST_UNPACKED_BYTES = 512 * 2**20

Record = TypeVar("Record")


class NewerReplayError(ReplayError):
    """A later release wrote it."""


class _Contents(Struct):
    boards: Annotated[int, Meta(ge=1)]
    chunks: list[tuple[Annotated[int, Meta(ge=0)], Annotated[int, Meta(ge=1, le=CHUNK_FRAMES)]]]  # board, frames
    marks: list[Mark]


# A game that somebody played cannot be made again, and one that a bot played can.
REPLAY = Output("a replay", lambda old: old.startswith(SIGNATURE))
BOT_REPLAY = replace(REPLAY, can_be_made_again=lambda old, new: _player(old) == _player(new))


def _player(data: bytes) -> str | None:
    with suppress(DamageError):
        return _summary_in(data[len(SIGNATURE) + _HEADER.size :]).bot
    return None


def is_replay(path: Path) -> bool:
    """Tell a replay by its name or, since it may have been given any, by how it begins."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(SIGNATURE)) == SIGNATURE:
                    return True
    return path.suffix.lower() == SUFFIX


def write_replay(path: Path, replay: Replay) -> None:
    write_atomically(path, encode_replay(replay))


def encode_replay(replay: Replay) -> bytes:
    contents = _Contents(len(replay.boards), [(chunk.board, chunk.frames) for chunk in replay.chunks], replay.marks)
    parts = [deflate(msgspec.json.encode(replay.summary)), deflate(msgspec.json.encode(contents))]
    parts += [pack(BoardDescription, [board]) for board in replay.boards]
    parts += [chunk.data for chunk in replay.chunks]
    body = b"".join(_PART_SIZE.pack(len(part)) + part for part in parts)
    return SIGNATURE + _HEADER.pack(FORMAT_VERSION, len(body), zlib.crc32(body)) + body


def read_summary(path: Path) -> Summary:
    """It raises `ReplayError`. It reads no more than the start of the file."""
    with _refusing(path), path.open("rb") as file:
        _read_header(path, file)
        return _summary_in(file.read(2 * _MOST_SUMMARY_BYTES))


def _summary_in(body: bytes) -> Summary:
    return _from_json(Summary, next(_parts(body), b""), _MOST_SUMMARY_BYTES)


def read_replay(path: Path) -> Replay:
    """It raises `ReplayError`.

    A checksum covers the frames; `Replay.check` also finds those that were written wrong.
    """
    with _refusing(path), path.open("rb") as file:
        size, checksum = _read_header(path, file)
        body = file.read(size)
        if len(body) < size:
            raise ReplayError.of(path, f"this replay is cut short: its last {size - len(body)} bytes are missing")
        require(zlib.crc32(body) == checksum, "its checksum does not match")
        return _replay_of(list(_parts(body)), str(path))


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except DamageError as fault:
        raise ReplayError.of(path, f"this replay is damaged ({fault})") from None
    except OSError as cause:
        raise ReplayError.of(path, reason(cause)) from None


def _read_header(path: Path, file: BinaryIO) -> tuple[int, int]:
    signature, header = file.read(len(SIGNATURE)), file.read(_HEADER.size)
    if not signature:
        raise ReplayError.of(path, "this file is empty")
    if not SIGNATURE.startswith(signature):
        raise ReplayError.of(path, "this is not a replay of pacman-nodes")
    if len(header) < _HEADER.size:
        raise ReplayError.of(path, "this replay is cut short: only its first bytes are there")
    version, size, checksum = _HEADER.unpack(header)
    if version > FORMAT_VERSION:
        advice = f"this release reads up to {FORMAT_VERSION}; update pacman-nodes to watch it"
        raise NewerReplayError.of(path, f"this replay is of the newer format {version}, and {advice}")
    if size > MOST_BYTES:
        raise ReplayError.of(path, f"this replay is too large: {size} bytes, and the most is {MOST_BYTES // 2**20} MB")
    require(version > 0, "it has no version")
    return size, checksum


def _parts(body: bytes) -> Iterator[bytes]:
    start = 0
    for _ in range(_MOST_PARTS):
        if start == len(body):
            return
        data_start = start + _PART_SIZE.size
        start = data_start + int.from_bytes(body[start:data_start], "big")
        require(start <= len(body), "a part runs past the end")
        yield body[data_start:start]
    raise DamageError("it has too many parts")


def _from_json(kind: type[Record], part: bytes, most_bytes: int) -> Record:
    try:
        return msgspec.json.decode(inflate(part, most_bytes), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise DamageError(str(fault)) from None


def _replay_of(parts: list[bytes], name: str) -> Replay:
    require(len(parts) > 2, "parts are missing")
    require(sum(map(unpacked_size, parts)) <= _MOST_UNPACKED_BYTES, "it would unpack to far more than any game")
    summary = _from_json(Summary, parts[0], _MOST_SUMMARY_BYTES)
    contents = _from_json(_Contents, parts[1], _MOST_CONTENTS_BYTES)
    require(len(parts) == 2 + contents.boards + len(contents.chunks), "its list of contents does not match its parts")
    board_parts, chunk_parts = parts[2 : 2 + contents.boards], parts[2 + contents.boards :]
    chunks = [Chunk(*entry, data) for entry, data in zip(contents.chunks, chunk_parts, strict=True)]
    require(sum(chunk.frames for chunk in chunks) == summary.frames, "its length does not match its ticks")
    require(all(chunk.board < contents.boards for chunk in chunks), "a maze is missing")
    require(all(mark.frame < summary.frames for mark in contents.marks), "a mark lies after its end")
    require(
        sum(map(unpacked_size, board_parts)) <= _MOST_BOARD_BYTES, "its mazes would unpack to far more than any game's"
    )
    boards = [unpack(BoardDescription, part, 1, _MOST_BOARD_BYTES)[0] for part in board_parts]
    for board in boards:
        check_board(board)
    return Replay(summary, boards, chunks, contents.marks, name)
