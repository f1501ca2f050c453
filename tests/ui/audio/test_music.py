from array import array

import pytest
from helpers import draw_level

from pacman_nodes import Direction, Game, Goal
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.modes import Phase
from pacman_nodes.ui.art.themes import THEMES
from pacman_nodes.ui.audio.instruments import Bar, Part, arrange, chord_key, notes_of, render_bar
from pacman_nodes.ui.audio.music import tension_of
from pacman_nodes.ui.audio.synth import RATE, frequency, key_number
from pacman_nodes.ui.audio.tunes import TUNES

TENSIONS = 4


def samples_of(bar):
    *_, last = render_bar(bar)
    return array("h", last)


def test_each_theme_has_a_tune_of_its_own():
    assert sorted([*(theme.tune for theme in THEMES.values()), "title"]) == sorted(TUNES)


@pytest.mark.parametrize("name", TUNES)
def test_the_bars_are_alike_in_length_and_each_begins_on_a_note_of_its_chord(name):
    bars = TUNES[name].bars
    assert len(bars) == 24
    assert len({len(melody.split()) for _, melody in bars}) == 1
    for chord, melody in bars:
        assert key_number(notes_of(melody)[0].word) % 12 in {chord_key(chord, degree, 0) % 12 for degree in "135"}


@pytest.mark.parametrize("name", TUNES)
def test_no_bar_overflows_or_clicks_where_it_meets_the_next(name):
    for number in range(0, 32, 3):
        samples = samples_of(arrange(TUNES[name], number, number % TENSIONS))
        assert 8000 < max(samples) < 28000
        assert min(samples) > -28000
        assert max(map(abs, (samples[0], *samples[-2:]))) < 100


@pytest.mark.parametrize("name", TUNES)
def test_tension_makes_a_tune_faster_and_fuller(name):
    calm, tense = (arrange(TUNES[name], 0, tension) for tension in (0, TENSIONS - 1))
    assert tense.seconds < 0.9 * calm.seconds
    assert sum(len(part.notes) for part in tense.parts) > sum(len(part.notes) for part in calm.parts)


@pytest.mark.parametrize("note", ["E2", "Bb3", "A4", "F#5", "E6"])
def test_a_note_is_in_tune(note):
    samples = samples_of(Bar(1, [Part("bass", 1, [(0, 1, key_number(note))])], []))
    rises = [at for at in range(RATE // 10, RATE * 9 // 10) if samples[at] <= 0 < samples[at + 1]]
    assert frequency(key_number("A4")) == 440
    assert (len(rises) - 1) * RATE / (rises[-1] - rises[0]) == pytest.approx(frequency(key_number(note)), rel=0.003)


@pytest.mark.parametrize("goal", [None, Goal(survive=3), Goal(score=190), Goal(score=9000, within=2)])
def test_tension_rises_step_by_step_toward_the_end_of_a_level(goal):
    level = draw_level("+" + " -" * 19 + " +", "." + " p" * 20, pacman_start=1, goal=goal)
    game, tensions = Game(levels=[level], rules={"fruit": dict.fromkeys(["cherry", "blue_cherry", "bonus"])}), []
    observer = Observer(game)
    while observer.snapshot.phase in (Phase.READY, Phase.PLAY):
        tensions.append(tension_of(observer.board, observer.snapshot))
        observer.update(game.step(Direction.RIGHT))
    assert tensions == sorted(tensions)
    assert set(tensions) == set(range(TENSIONS))


def test_music_takes_the_sirens_place_and_makes_way_for_fright_and_a_pause(ui):
    speaker, channel = ui.app.speaker, ui.app.speaker.music.channel
    pellets = "." + " p" * 20 + " P" + " ." * 20 + " p"
    game = ui.play(draw_level("+" + " -" * 41 + " +", pellets, pacman_start=1))
    ui.until(lambda: game.playing)
    ui.wait(1, rate=30)
    full = channel.get_volume()
    assert (channel.get_busy(), speaker.looping, full > 0.1) == (True, None, True)
    ui.until(lambda: game.fright_ticks_left)
    ui.wait(0.3)
    assert 0 < channel.get_volume() < full / 2
    ui.tap("p")
    ui.wait(0.3)
    assert channel.get_volume() == 0


def test_without_music_there_is_the_siren(ui):
    ui.app.change(music_volume=0)
    game = ui.play()
    ui.until(lambda: game.playing)
    ui.wait(0.5, rate=30)
    assert (ui.app.speaker.music.channel.get_busy(), ui.app.speaker.looping) == (False, "siren0")
