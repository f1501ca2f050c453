"""A row of levels that open one after another, the player's progress along it, and his trust in its code."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from pacman_nodes.features.goal import goal_of
from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import reason
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.discovery import CAMPAIGN, campaign_levels, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import Board
from pacman_nodes.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.rules.schema import ticks
from pacman_nodes.saves.folders import is_trusted, trust
from pacman_nodes.saves.keys import rules_key
from pacman_nodes.saves.progress import BONUS_LEVELS, LevelRecord, Medal, ProgressKey
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.themes import CLOCKWORKS, GARDEN, KEEP, MIDNIGHT, RUSH, Theme, theme_named
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.widgets.menu import Dialog
from pacman_nodes.workshop.catalog import CatalogEntry, Previews
from pacman_nodes.workshop.level_summary import summarise_class
from pacman_nodes.workshop.packs.pack import Pack, PackWorld

_OPENED_BY_A_CLEAR = 2
_LEVELS_A_ROW = 5
_WORLDS = GARDEN, KEEP, CLOCKWORKS, MIDNIGHT


class CampaignLevel(NamedTuple):
    id: str  # what its medals are kept under; unique within its campaign, and the same after any edit
    entry: CatalogEntry
    theme: Theme
    world: str  # This is the title of its world, or empty.
    price: int = 0  # So many medals open a bonus level.


def par_ticks_of(board: Board) -> int:
    """Return a level's par in ticks, or 0 if it has none."""
    return ticks(goal_of(board).par or 0)


@cache
def _builtin_previews() -> Previews:
    """They outlive the map, so that the next visit has its pictures at once."""
    return Previews(CatalogEntry(path, number) for number, path in campaign_levels().items())


def _built_in_level(entry: CatalogEntry, number: int) -> CampaignLevel:
    if number in BONUS_LEVELS:
        return CampaignLevel(str(number), entry, RUSH, "Bonus", BONUS_LEVELS[number])
    theme = _WORLDS[(number - 1) // _LEVELS_A_ROW % len(_WORLDS)]
    return CampaignLevel(str(number), entry, theme, theme.name)


class Campaign:
    """The built-in campaign, or else a pack. Levels are told by their index, from 0."""

    def __init__(self, app: App, pack: Pack | None = None, trusted: bool = False) -> None:
        self.app, self.pack = app, pack
        self.id, self.title = (pack.identity.campaign, pack.title) if pack else (CAMPAIGN, "Campaign")
        self.trusted = False  # whether a pack's code may run
        # What the command line asked for:
        self.rulebook: Rulebook | None = None  # None follows the settings
        self.rules_name = ""
        self.seed: int | None = None
        if pack:
            self.previews = Previews(CatalogEntry(pack.path, None, name) for name in pack.levels)
            entries = self.previews.all_entries
            worlds = [pack.world_of(entry.in_pack) or PackWorld() for entry in entries]
            self.levels = [
                CampaignLevel(pack.level_ids[entry.in_pack], entry, theme_named(world.theme), world.title)
                for entry, world in zip(entries, worlds, strict=True)
            ]
            if trusted or is_trusted(pack.digest):
                self.allow_code()
        else:
            self.previews = _builtin_previews()
            entries = self.previews.all_entries
            self.levels = [_built_in_level(entry, entry.number or 1) for entry in entries]
        worlds_levels = (list(same) for _, same in groupby(range(len(entries)), lambda index: self.levels[index][2:4]))
        self.rows = [
            same[at : at + _LEVELS_A_ROW] for same in worlds_levels for at in range(0, len(same), _LEVELS_A_ROW)
        ]
        self.current = 0  # where Pac-Man stands on the map
        self.records: list[LevelRecord] = []
        self._inherit_medals()
        self.read_progress()

    def cell_of(self, index: int) -> tuple[int, int]:
        """Return a level's column and row on the map. The road winds, so every other row runs from right to left."""
        row = next(number for number, levels in enumerate(self.rows) if index in levels)
        place = self.rows[row].index(index)
        return (max(map(len, self.rows)) - 1 - place if row % 2 else place), row

    def _progress_key(self) -> ProgressKey:
        rulebook = self.rulebook or open_rulebook(self.app.settings.difficulty)
        return ProgressKey(self.id, rulebook.difficulty, rules_key(rulebook))

    def _inherit_medals(self) -> None:
        if self.pack:
            self.app.progress.inherit(self.pack.identity, cache(partial(self.pack.level_key, trusted=self.trusted)))

    def read_progress(self) -> None:
        self.key = self._progress_key()
        records = self.app.progress.records(self.key)
        self.records = [records.get(level.id, LevelRecord()) for level in self.levels]

    def allow_code(self) -> None:
        assert self.pack
        self.trusted = True
        self.previews.stop()
        for level in self.levels:
            if level.entry.in_pack in self.pack.code:
                level.entry.trusted_digest, level.entry.summary = self.pack.digest, None
        self._inherit_medals()

    def needs_trust(self, index: int) -> bool:
        return bool(self.pack and not self.trusted and self.levels[index].entry.in_pack in self.pack.code)

    def is_playable(self, index: int) -> bool:
        summary = self.levels[index].entry.summary
        return not self.needs_trust(index) and (summary is None or summary.is_sound)

    def is_open(self, index: int) -> bool:
        """A level that cannot be played is stepped over, and blocks nothing."""
        if price := self.levels[index].price:
            return self.medals_won >= price
        cleared = self.last_cleared
        wanted, ahead = _OPENED_BY_A_CLEAR if cleared >= 0 else 1, self._playable_after(cleared)
        return len(ahead) < wanted or index <= ahead[wanted - 1]

    @property
    def last_cleared(self) -> int:
        """This is the furthest level that has a medal, bonus levels aside, or else -1."""
        levels = enumerate(zip(self.levels, self.records, strict=True))
        return max((index for index, (level, record) in levels if record.medals and not level.price), default=-1)

    @property
    def medals_won(self) -> int:
        return sum(len(record.medals) for record in self.records)

    def next_after(self, index: int) -> int | None:
        return next(iter(self._playable_after(index)), None)

    def medals_of(self, index: int) -> list[Medal]:
        """Return the medals that can be won there, and any that was won before the level lost its par."""
        summary = self.levels[index].entry.summary
        lacks_par = summary and summary.facts and summary.facts.par is None
        if lacks_par and Medal.WITHIN_PAR not in self.records[index].medals:
            return [Medal.CLEARED, Medal.NO_LIFE_LOST]
        return list(Medal)

    def medal_count(self) -> tuple[int, int]:
        """Return how many are won, and how many there are."""
        return self.medals_won, sum(len(self.medals_of(index)) for index in range(len(self.levels)))

    def load(self, index: int) -> type[LevelNodes] | None:
        """A level that is broken is reported."""
        entry = self.levels[index].entry
        try:
            if self.pack:
                return self.pack.load(entry.in_pack, self.trusted)
            with level_time_limit(entry.path):
                return load_level(entry.path)
        except LevelError as error:
            self.app.report(f"Cannot play it. {short(error.problems[0])}")
            return None

    def summarise_at_once(self, index: int) -> None:
        """A built-in level need not wait for the process that loads the others to start."""
        entry, previewer = self.levels[index].entry, self.previews.previewer
        if entry.summary is None and not self.pack:
            with suppress(LevelError), level_time_limit(entry.path):
                entry.summary, entry.previewer = summarise_class(load_level(entry.path), previewer), previewer

    def match(self, level: type[LevelNodes]) -> Match:
        return replace(Match.of([level]), rulebook=self.rulebook, rules_name=self.rules_name, seed=self.seed)

    def _playable_after(self, index: int) -> list[int]:
        later = range(index + 1, len(self.levels))
        return [other for other in later if self.is_playable(other) and not self.levels[other].price]


def ask_about_code(app: App, campaign: Campaign, then: Callable[[], object] | None = None) -> None:
    """The answer under the cursor is no, so that a key pressed in haste runs nothing."""
    pack = campaign.pack
    assert pack

    def agree() -> None:
        try:
            trust(pack.digest)
        except OSError as error:
            app.report(f"Cannot remember your answer, so you will be asked again: {reason(error)}")
        campaign.allow_code()
        if then:
            then()

    with_code, plain = len(pack.code), len(pack.levels) - len(pack.code)
    text = (
        f"Levels with Python code in this pack: {with_code} of {len(pack.levels)}. Code can do anything that you can "
        "on this computer, such as read or delete your files. Run it only if you trust its maker."
    )
    refusal = "No, only the other levels" if plain and not then else "No"
    app.push(Dialog(app, "Run this pack's code?", text, {refusal: None, "Yes, I trust it": agree}))
