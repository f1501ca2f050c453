"""Small recorded games, and ways to tamper with their files."""

import struct
import zlib
from functools import cache

import msgspec
from helpers import draw_level

from pacman_nodes import At, Game, Gate, Ghost, Goal, Rules
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.replays.columns import deflate, inflate
from pacman_nodes.replays.file import SIGNATURE, encode_replay
from pacman_nodes.workshop.playtest.recording import Recording

MAZE = """
    1 - - - 2 - - - 3 - - - 4
    | . . . | . . . | . . . |
    | . . . | . . . | . . . |
    5 - - - = - - - 6 - - - 7
    | . . . | . . . | . . . |
    | . . . | . . . | . . . |
    8 - - - 9 - - - 10 - - - 11
"""


@cache
def featured_level():
    return draw_level(
        MAZE,
        None,
        title="Café",
        pacman_start=8,
        ghosts=(),
        door=Gate([(3, 4)], keys=[At(2, 0)]),
        flap=Gate([(9, 10)], switches=[5], seconds=2, open=True),
        guard=Ghost(start=7, patrol=[7, 11, 10, 6], speed=60),
        sleeper=Ghost(start=3, wakes_within=2),
        goal=Goal(pellets=True, exit=4, within=90, par=20),
        rules=Rules(pacman={"sight": 6}),
    )


def record(game, ticks, bot=None):
    """The replay, and each tick's board and frame as they were before any packing."""
    bot, recording = bot or GoodBot(0), Recording(game)
    recorder = recording.recorder
    seen = [recorder.at(0)]
    for _ in range(ticks):
        recording.follow(game.step(bot(game)))
        seen.append(recorder.at(len(recorder) - 1))
    return recorder.replay(recorder.outcome, levels="Trial", conditions="medium", seed=0), seen


@cache
def short_file():
    return encode_replay(record(Game(levels=[featured_level()]), 700)[0])


def parts_of(data):
    """Each unpacked: the summary and the contents as JSON, then the mazes and the ticks as MessagePack."""
    body, parts = data[len(SIGNATURE) + 10 :], []
    while body:
        end = 4 + int.from_bytes(body[:4], "big")
        reader = msgspec.json if len(parts) < 2 else msgspec.msgpack
        parts.append(reader.decode(inflate(body[4:end], 2**24)))
        body = body[end:]
    return parts


def file_of(parts):
    """With a right checksum. A part that is given as bytes is taken as packed."""
    body = b""
    for index, part in enumerate(parts):
        writer = msgspec.json if index < 2 else msgspec.msgpack
        packed = part if isinstance(part, bytes) else deflate(writer.encode(part))
        body += len(packed).to_bytes(4, "big") + packed
    return SIGNATURE + struct.pack(">HII", 1, len(body), zlib.crc32(body)) + body


def spoil(parts, random):
    """Change or remove one value somewhere."""
    holder = parts[random.randrange(len(parts))]
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        value = holder[key]
        if not value or not isinstance(value, list | dict) or random.random() < 0.03:
            break
        holder = value
    if random.random() < 0.1:
        del holder[key]
    elif isinstance(value, int) and random.random() < 0.9:
        holder[key] = random.choice([0, -value, value + 1, value - 1, value + 3200, value + 640_000, 2**31, -(2**45)])
    else:
        holder[key] = random.choice([None, "", "x\0", [], {}, 1.5, 7, [[1]]])
