import pygame
import pytest
from menus import drop, leaving_a_trace, level_text, wait_for, write_pack

from pacman_nodes import Direction
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.saves.progress import Clear, Medal
from pacman_nodes.saves.settings import Keys

ALL = set(Medal)
WITH_PAR = level_text("goal = Goal(par=5)")
DEADLY = level_text("ghost_starts = {'blinky': 2}", "rules = Rules(lives=1, pacman={'shield': 0})")


@pytest.fixture
def open_map(ui, tmp_path):
    def open_map(*levels, name="trip.zip", **options):
        named = levels[0] if isinstance(levels[0], dict) else {f"l{n}": text for n, text in enumerate(levels)}
        drop(ui, write_pack(tmp_path / name, named, **options))
        return ui.app.scenes[-2 if ui.showing == "Dialog" else -1].campaign

    return open_map


def finish(ui):
    ui.until(lambda: ui.showing != "Campaign", rate=10)
    ui.wait(0.4)


def play(ui):
    ui.tap("return", "return")
    finish(ui)


def open_count(campaign):
    return sum(map(campaign.is_open, range(len(campaign.levels))))


def previews_loaded(ui):
    wait_for(ui, lambda: not ui.scene.campaign.previews.loading)


def test_the_campaign_begins_with_one_open_level_under_a_stable_id(ui):
    ui.choose("Campaign")
    campaign = ui.scene.campaign
    assert (campaign.id, campaign.levels[6].id, open_count(campaign)) == ("campaign", "7", 1)
    ui.tap("right", "return")
    assert ui.showing == "Map"
    ui.tap("left", "return", "return")
    assert (ui.showing, ui.scene.observer.board.theme) == ("Campaign", "garden")


@pytest.mark.parametrize("device", ["mouse", "keyboard", "pad"])
def test_from_the_map_to_the_ending_by_every_device(ui, open_map, device):
    def confirm(label):
        assert ui.scene.menu.items[0].label == label
        {"mouse": lambda: ui.choose(label), "keyboard": lambda: ui.tap("return"), "pad": lambda: ui.buttons("a")}[
            device
        ]()

    campaign = open_map(WITH_PAR, level_text())
    if device == "mouse":
        ui.click(ui.scene.focus.cells[0].center)
    else:
        ui.buttons("a") if device == "pad" else ui.tap("return")
    for label in ("Play", "Next level"):
        confirm(label)
        finish(ui)
    confirm("The ending")
    confirm("Back to the map")
    previews_loaded(ui)
    assert [record.medals for record in campaign.records] == [ALL, ALL - {Medal.WITHIN_PAR}]
    assert (ui.showing, campaign.medal_count()) == ("Map", (5, 5))


def test_a_clear_opens_the_next_two_on_its_own_difficulty(ui, open_map):
    campaign = open_map(*[WITH_PAR] * 5)
    play(ui)
    assert campaign.records[0].best_ticks == ui.scene.mode.play.observer.snapshot.level_ticks  # the clock on the HUD
    ui.tap("escape")
    assert open_count(campaign) == 3
    ui.tap("up", "right")
    assert (ui.app.settings.difficulty, open_count(campaign)) == ("hard", 1)


def test_the_medals_land_one_by_one(ui, open_map, monkeypatch):
    open_map(WITH_PAR)
    ui.tap("return", "return")
    ui.until(lambda: ui.showing == "Result")
    times = []
    monkeypatch.setattr(ui.app.speaker, "click", lambda name: times.append(ui.scene.age))
    ui.wait(2)
    assert len(set(times)) == 3


def test_a_clear_is_kept_if_the_window_closes_before_the_result(ui, open_map):
    campaign = open_map(WITH_PAR)
    ui.tap("return", "return")
    ui.until(lambda: ui.scene.statistics.levels_cleared)
    ui.post(pygame.QUIT)
    ui.frame()
    assert ui.app.progress.records(campaign.key)["l0"].medals == ALL


def test_par_counts_the_time_of_lost_lives(ui, open_map):
    campaign = open_map(level_text("pacman_direction = 'left'", "goal = Goal(within=3, par=2)"))
    ui.tap("return", "return")
    ui.until(lambda: ui.scene.statistics.deaths, rate=10)
    ui.scene.mode.inputs = lambda: (Direction.RIGHT, None)
    finish(ui)
    assert campaign.records[0].medals == {Medal.CLEARED}
    assert 180 < campaign.records[0].best_ticks < 240


@pytest.mark.parametrize(("level", "screen"), [(WITH_PAR, "Result"), (DEADLY, "Lost"), (WITH_PAR, "Campaign")])
@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_trying_again_takes_one_key_and_under_a_second(ui, open_map, level, screen, device):
    open_map(level)
    ui.tap("return", "return")
    scene = ui.scene
    ui.until(lambda: ui.showing == screen and scene.game.score, rate=20)
    first = scene.game
    ui.tap("r") if device == "keyboard" else ui.buttons("y")
    ui.wait(0.8, rate=20)
    assert (ui.scene, scene.game is first, scene.game.playing) == (scene, False, True)


def test_r_keeps_the_job_that_the_player_gave_it(ui, open_map):
    ui.app.change(keys=Keys(right=("r",)))
    open_map(WITH_PAR)
    ui.tap("return", "return")
    game = ui.scene.game
    ui.tap("r")
    assert ui.scene.game is game


def test_a_game_that_was_slowed_for_a_moment_wins_no_time(ui, open_map):
    campaign = open_map(WITH_PAR)
    ui.tap("return", "return")
    for speed in (50, 100):
        ui.tap("p")
        ui.app.change(game_speed=speed)
        ui.tap("p")
    finish(ui)
    assert campaign.records[0][:2] == (ALL - {Medal.WITHIN_PAR}, None)


def test_own_rules_have_medals_of_their_own(ui, open_map):
    campaign = open_map(WITH_PAR)
    campaign.rulebook = open_rulebook("medium", {"lives": 9})
    campaign.read_progress()
    play(ui)
    assert (ui.scene.mode.play.game.lives, campaign.records[0].medals) == (9, ALL)
    assert not open_map(WITH_PAR).records[0].medals


def test_medals_survive_a_new_version_of_the_pack(ui, open_map):
    open_map({"b": WITH_PAR, "c": WITH_PAR})
    play(ui)
    newer = open_map({"a": WITH_PAR, "b": WITH_PAR}, name="Trip-v2 (1).zip", maze="1 - - - - - 2")
    assert ([record.medals for record in newer.records], open_count(newer)) == ([set(), ALL], 2)


def test_declining_runs_no_code_and_leaves_the_plain_levels_to_play(ui, open_map, tmp_path):
    trace = tmp_path / "ran"
    campaign = open_map(leaving_a_trace(trace), WITH_PAR, leaving_a_trace(trace), WITH_PAR)
    ui.tap("return")
    previews_loaded(ui)
    play(ui)
    ui.tap("return")
    assert (campaign.current, ui.showing, trace.exists()) == (3, "Campaign", False)


def test_agreeing_is_remembered_for_that_content_only(ui, open_map, tmp_path):
    trace = tmp_path / "ran"
    open_map(leaving_a_trace(trace))
    ui.choose("Yes, I trust it")
    play(ui)
    assert (ui.showing, trace.exists()) == ("Result", True)
    open_map(leaving_a_trace(trace))
    assert ui.showing == "Map"
    open_map(leaving_a_trace(trace) + "# changed")
    assert ui.showing == "Dialog"


def test_a_pack_that_is_replaced_after_the_question_is_not_run_for_its_pictures(ui, open_map, tmp_path):
    open_map(leaving_a_trace(tmp_path / "ran"))
    write_pack(tmp_path / "trip.zip", {"l0": leaving_a_trace(tmp_path / "other")})
    ui.choose("Yes, I trust it")
    previews_loaded(ui)
    assert not (tmp_path / "other").exists()


def test_a_broken_level_blocks_nothing(ui, open_map):
    campaign = open_map(level_text("pacman_start = 99"), WITH_PAR, WITH_PAR)
    previews_loaded(ui)
    assert open_count(campaign) == 2


def test_a_long_map_scrolls_to_its_last_level(ui, open_map):
    open_map(*[WITH_PAR] * 32)
    ui.tap(*["down"] * 6, "right")
    assert (ui.scene.campaign.current, min(ui.scene.focus.cells), max(ui.scene.focus.cells)) == (31, 15, 31)


def test_a_pack_in_the_levels_folder_is_listed_without_being_run(ui, home):
    write_pack(home / "levels" / "trip.zip", {"a": leaving_a_trace(home / "ran"), "b": WITH_PAR})
    ui.choose("Levels")
    wait_for(ui, lambda: not ui.scene.catalog.loading)
    card = ui.scene.cards[-1]
    assert (card.about, bool(card.thumbnail)) == ("A pack of 2 levels, 1 with code", True)
    card.choose()
    assert (ui.showing, (home / "ran").exists()) == ("Dialog", False)


def test_medals_open_bonus_levels_and_hats_but_the_road_still_ends_at_the_king(ui):
    ui.choose("Campaign")
    campaign = ui.scene.campaign
    for level in "1234":
        assert not campaign.is_open(20)
        ui.app.progress.add(campaign.key, Clear(level, "maze", 100, 60, 0, 600))
        campaign.read_progress()
    assert (campaign.is_open(20), campaign.is_open(21), campaign.next_after(19)) == (True, False, None)
    ui.tap("escape")
    ui.choose("Settings")
    hats = []
    for _ in range(2):
        ui.choose("Hat")
        hats.append(ui.app.settings.hat)
    assert hats == ["flower", ""]
