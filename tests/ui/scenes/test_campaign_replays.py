import pytest
from menus import drop, level_text, write_pack
from recordings import short_file

# He turns back at the wall only when he is told to, so a test chooses his time.
LEVEL = level_text().replace("'right'", "'left'")


def clear_after(ui, ticks):
    """Returns where the rival was at each tick of play, and where Pac-Man was."""
    scene, rival, own = ui.scene, {}, {}
    while not scene.mode.outcome:
        if scene.statistics.ticks == ticks:
            ui.tap("right")
        ui.frame()
        snapshot = scene.observer.snapshot
        own[snapshot.level_ticks] = snapshot.pacman.position
        if scene.stage.rival:
            rival[snapshot.level_ticks] = scene.stage.rival[0]
        assert snapshot.tick < 600
    ui.until(lambda: ui.showing == "Result", rate=10)
    return rival, own


def start(ui, path, **options):
    drop(ui, write_pack(path, {"one": LEVEL}, **options))
    ui.tap("return", "return")


def test_the_fastest_run_is_raced_and_can_be_watched(ui, tmp_path):
    start(ui, tmp_path / "trip.zip")
    assert clear_after(ui, 20)[0] == {}
    ui.choose("Try again")
    _, fastest = clear_after(ui, 5)
    ticks = ui.scene.mode.outcome.clear.ticks
    for _ in range(2):  # a slower run does not replace it
        ui.choose("Try again")
        assert clear_after(ui, 30)[0].items() >= {tick: fastest[tick] for tick in range(1, ticks)}.items()
    ui.choose("Watch the replay")
    assert ui.scene.playback.timeline.summary.ticks == ticks + 25
    ui.tap("escape", "escape", "return")
    ui.choose("Watch your best")
    summary = ui.scene.playback.timeline.summary
    assert (summary.ticks, summary.outcome) == (ticks, "cleared")


@pytest.mark.parametrize("reason", ["changed", "turned off", "slowed"])
def test_what_is_not_raced(ui, tmp_path, reason):
    ui.app.change(race_best_time=reason != "turned off", game_speed=90 if reason == "slowed" else 100)
    start(ui, tmp_path / "trip.zip")
    clear_after(ui, 5)
    ui.choose("Map")
    start(ui, tmp_path / "trip.zip", maze="1 - - - - 2\n" if reason == "changed" else "1 - - - 2\n")
    assert clear_after(ui, 5)[0] == {}


def test_a_dropped_replay_plays_whatever_its_name_and_a_cut_one_is_refused(ui, tmp_path):
    (tmp_path / "cut.replay").write_bytes(short_file()[:200])
    drop(ui, tmp_path / "cut.replay")
    assert ui.app.notices.waiting[0][0].startswith("cut.replay: this replay is cut short")
    (tmp_path / "download.txt").write_bytes(short_file())
    drop(ui, tmp_path / "download.txt")
    assert ui.showing == "Viewer"
