import json
import zlib
from pathlib import Path
from random import Random

import pygame
import pytest
from helpers import draw_level
from msgspec.structs import replace
from recordings import featured_level, file_of, parts_of, record, short_file, spoil

from pacman_nodes import Direction, Game, Ghost, events
from pacman_nodes.cli import main
from pacman_nodes.replays import recorder
from pacman_nodes.replays.file import SIGNATURE, read_replay, write_replay
from pacman_nodes.replays.replay import ReplayError
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.replay.playback import Playback
from pacman_nodes.workshop.generator.rush import rush_sequence

SAMPLE = Path(__file__).parent / "samples" / "game-1.replay"
GAMES = {
    "two levels": lambda: Game(levels=[draw_level("1 - - - 2", None, pacman_start=2), featured_level()]),
    "arcade": lambda: Game(difficulty="arcade"),
    "rush": lambda: Game(levels=rush_sequence(3)),
}


def picture(playback):
    surface = pygame.Surface((280, 370), 0, 32)
    playback.draw(surface, Settings())
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("name", GAMES)
def test_a_file_gives_back_every_tick_and_draws_the_same(name, tmp_path):
    replay, seen = record(GAMES[name](), 1200)
    write_replay(tmp_path / "a.replay", replay)
    read = read_replay(tmp_path / "a.replay")
    assert [read.at(index)[1] for index in range(len(read))] == [frame for _, frame in seen]
    assert (read.summary, read.marks, len(read.boards)) == (replay.summary, replay.marks, 1 + (name == "two levels"))
    for index in (1200, 300):
        live, stored = Playback(replay, "", index), Playback(read, "", index)
        for _ in range(3):
            assert picture(stored) == picture(live)
            live.stage.graph_overlay.show_next()
            stored.stage.graph_overlay.show_next()


def test_odd_values_of_a_real_game_are_stored(tmp_path):
    odd = {"title": "caf\udce9", "guard": Ghost(start=7, aim=lambda game, ghost: (400.123456, -3))}
    game = Game(levels=[type("Odd", (featured_level(),), odd)], rules={"modes": {"cycle": [0]}})
    replay, _ = record(game, 400, bot=lambda game: None)
    replay.summary = replace(replay.summary, seed=-(10**30))
    write_replay(tmp_path / "a.replay", replay)
    read = read_replay(tmp_path / "a.replay")
    read.check()
    assert (read.boards[0].title, read.summary.seed) == ("caf?", -(10**30))
    assert read.at(400)[1].snapshot.ghosts[0].target == pytest.approx((400.123456, -3), abs=1e-3)


def test_of_a_game_that_is_too_long_the_start_is_kept(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_FRAMES", 350)
    game = Game()
    replay, _ = record(game, 600)
    assert (len(replay), replay.at(349)[1].snapshot.tick, replay.summary.score) == (350, 349, game.score)


def test_the_sample_of_version_1_plays(capsys):
    assert main(["replay", str(SAMPLE), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert [facts[key] for key in ("seed", "score", "seconds", "deaths", "outcome")] == [0, 450, 33, 1, "quit"]
    replay = read_replay(SAMPLE)
    board, frame = replay.at(replay.marks[0].frame)
    assert (board.title, [gate.name for gate in board.gates], board.bridges) == ("Café", ["door", "flap"], ((4, 3),))
    assert events.PacmanDied("guard", (12, 6)) in frame.events
    assert (frame.snapshot.pacman.facing, frame.snapshot.sight) == (Direction.RIGHT, 6)
    assert picture(Playback(replay, "", 0)) != picture(Playback(replay, "", len(replay) - 1))


def changed(index, *keys, to):
    parts = parts_of(short_file())
    holder = parts
    for key in (index, *keys)[:-1]:
        holder = holder[key]
    last = (index, *keys)[-1]
    holder[last] = to(holder[last]) if callable(to) else to
    return file_of(parts)


def with_header(offset, data):
    start = len(SIGNATURE) + offset
    return short_file()[:start] + data + short_file()[start + len(data) :]


def bomb(stated_size):
    return stated_size.to_bytes(4, "big") + zlib.compress(bytes(20_000_000), 1)


BAD_FILES = {
    "empty": (lambda: b"", "is empty"),
    "foreign": (lambda: b"GIF89a" + bytes(100), "not a replay"),
    "cut in the header": (lambda: short_file()[:23], "cut short"),
    "cut at the end": (lambda: short_file()[:-5], "last 5 bytes are missing"),
    "a flipped byte": (lambda: short_file()[:-90] + bytes([short_file()[-90] ^ 1]) + short_file()[-89:], "checksum"),
    "newer": (lambda: with_header(0, b"\0\2"), "newer format 2"),
    "oversized": (lambda: with_header(2, b"\x7f"), "too large"),
    "a bomb": (lambda: changed(-1, to=bomb(20_000_000)), "would unpack to 20000000 bytes"),
    "a bomb that lies": (lambda: changed(2, to=bomb(100)), "size that it states"),
    "endless": (lambda: changed(0, "frames", to=10**12), "frames"),
    "countless tiles": (lambda: changed(2, "floor", 0, to=[2**23]), "floor: "),
    "a vast maze": (lambda: changed(2, "floor", 1, 0, 0, to=10**9), "off the maze"),
    "a late tick off the maze": (
        lambda: changed(-1, "snapshot", "pacman", "position", 0, 50, to=2**40),
        "from 10 s on",
    ),
    "a late tick without ghosts": (lambda: changed(-1, "snapshot", "ghosts", to=None), "does not fit its maze"),
    "a late unknown phase": (lambda: changed(-1, "snapshot", "phase", 0, 0, to="NAP"), "'NAP' is not known"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name_with_the_cause(name, tmp_path, capsys):
    make, cause = BAD_FILES[name]
    (path := tmp_path / "bad.replay").write_bytes(make())
    assert main(["replay", str(path), "--json"]) == 1
    printed = capsys.readouterr()
    assert printed.err.startswith(f"{path}: ") and cause in printed.err and not printed.out


@pytest.mark.parametrize("name", ["gone.replay", "."])
def test_what_cannot_be_read_is_refused(name, tmp_path):
    with pytest.raises(ReplayError, match=tmp_path.name):
        read_replay(tmp_path / name)


def test_whatever_is_changed_inside_it_is_refused_or_shown(tmp_path):
    random, refused = Random(1), 0
    for _ in range(60):
        parts = parts_of(short_file())
        spoil(parts, random)
        (tmp_path / "a.replay").write_bytes(file_of(parts))
        try:
            replay = read_replay(tmp_path / "a.replay")
            replay.check()
        except ReplayError:
            refused += 1
        else:
            assert picture(Playback(replay, "", len(replay) - 1))
    assert 10 < refused < 60
