import time
from array import array
from itertools import pairwise

import pytest
from driver import Driver
from helpers import draw_level

from pacman_nodes import Direction, Game
from pacman_nodes.game.observer import Observer
from pacman_nodes.ui.audio import synth


def pitch(samples):
    return sum(one < 0 <= other for one, other in pairwise(samples)) * synth.RATE / len(samples)


def clicks(samples):
    """Where the wave bends far more sharply than anywhere in the few milliseconds around."""
    bends = [
        abs(before - 2 * now + after) for before, now, after in zip(samples, samples[1:], samples[2:], strict=False)
    ]
    found = []
    for at, bend in enumerate(bends):
        if bend > 300 and bend >= max(bends[max(0, at - 2) : at + 3]):
            around = bends[max(0, at - 64) : max(0, at - 2)] + bends[at + 3 : at + 64]
            if bend > 2 * max(around):
                found.append(at + 1)
    return found


@pytest.mark.parametrize("name", synth.RECIPES)
def test_every_sound_is_audible_and_has_no_clicks(name):
    samples = list(synth.render(name))
    assert 2000 < max(samples) < 20000
    loops = name.startswith(("siren", "fright", "eyes"))
    assert clicks(samples * 2 if loops else [0] * 64 + samples + [0] * 64) == []


@pytest.mark.parametrize("name", ["siren0", "munch0", "power", "over"])
def test_a_click_inside_a_sound_is_caught(name):
    samples = list(synth.render(name))
    peak = samples.index(max(samples[len(samples) // 3 :]), len(samples) // 3)
    cut_out = samples[:peak] + [0] * 200 + samples[peak + 200 :]
    assert any(abs(at - peak) <= 1 for at in clicks(cut_out))


def test_the_siren_rises():
    pitches = [pitch(synth.render(f"siren{stage}")) for stage in range(synth.SIREN_STAGES)]
    assert all(higher > lower * 1.1 for lower, higher in pairwise(pitches))


def test_each_event_has_its_sound(ui, monkeypatch):
    heard = []
    monkeypatch.setattr(ui.app.speaker, "_play", lambda name, *_, **__: heard.append(name))
    level = draw_level(
        "+" + " -" * 17 + " + +", ". p p p p P p p p p" + " ." * 9 + " p", pacman_start=1, ghost_starts={"blinky": 2}
    )
    rules = {"lives": 1, "points": {"extra_life_at": 20}, "pacman": {"shield": 0, "speed": 20}, "ghosts": {"speed": 10}}
    game = Game(levels=[level], rules=rules | {"fright": {"seconds": 4.5}})
    observer = Observer(game)
    for _ in range(4000):
        happened = game.step(Direction.RIGHT if game.pacman.position[0] < 16 else Direction.LEFT)
        observer.update(happened)
        ui.app.speaker.hear(observer.snapshot, happened)
    expected = {
        "opening",
        "munch0",
        "munch1",
        "siren0",
        "siren1",
        "life",
        "power",
        "fright",
        "ghost0",
        "fruit_here",
        "eyes",
        "fruit",
        "death",
    }
    assert expected <= set(heard)
    assert heard.count("opening") == 1


@pytest.mark.parametrize("muted", [False, True])
def test_what_reaches_the_audio_device(tmp_path, home, monkeypatch, muted):
    capture = tmp_path / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(capture))
    (home / "settings.yaml").write_text(f"muted: {muted}")
    ui = Driver()
    ui.play()
    ui.frame(0.02)
    size = capture.stat().st_size
    while capture.stat().st_size < size + synth.RATE:
        time.sleep(0.02)
    ui.close()
    loudest = max(array("h", capture.read_bytes()))
    assert loudest == 0 if muted else loudest > 3000


def test_no_audio_device_means_one_notice_and_a_silent_game(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    ui = Driver()
    game = ui.play()
    ui.wait(4)
    ui.tap("m", "p", "down")
    ui.close()
    assert game.score > 0
    assert capfd.readouterr().err == "No audio device was found, so the game is silent.\n"
