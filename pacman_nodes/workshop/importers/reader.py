"""From a maze file to a draft, with a note for all that is invented or left out on the way."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError, Problem, count
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import LEFT, Tile, reading_order
from pacman_nodes.maze.nodes import GHOSTS
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.importers import starts
from pacman_nodes.workshop.importers.detect import detect
from pacman_nodes.workshop.importers.floor import Floor
from pacman_nodes.workshop.importers.formats import Edges, Role
from pacman_nodes.workshop.importers.homes import build_home, pen_of
from pacman_nodes.workshop.importers.legend import Legend
from pacman_nodes.workshop.importers.network import links_of, parts_of, ways_of
from pacman_nodes.workshop.importers.portals import edge_portals, marked_portals
from pacman_nodes.workshop.importers.sheet import Sheet, first_of, read_sheet


@dataclass
class ImportedDraft(Draft):
    """A draft that also keeps the file's number of ghosts, where they have a home, and its fruit's place."""

    ghosts: tuple[str, ...] = ()
    fruit_spot: tuple[Tile, ...] = ()

    def attributes(self) -> dict[str, object]:
        attributes = super().attributes()
        if self.home_entrance and self.ghosts != GHOSTS:
            attributes["ghosts"] = self.ghosts
        if self.fruit_spot:
            numbers = {tile: number for number, tile in self.layout().nodes.items()}
            attributes["fruit_spot"] = tuple(numbers[tile] for tile in self.fruit_spot)
        return attributes


class Imported(NamedTuple):
    draft: ImportedDraft
    format: str
    notes: list[Problem]


def import_maze(
    text: Text, pellets: Text | None = None, format_name: str | None = None, legend: Legend | None = None
) -> Imported:
    """Raises `LevelError` if the text is no maze, has no pellets, or needs a legend."""
    known = detect(text, format_name, legend or {})
    sheet = read_sheet(text, pellets, known, legend or {})
    draft = _Importer(sheet).draft()
    draft.description = f"Imported from {PurePath(text.name).name}, in the {known.name} format."
    notes = sorted(sheet.notes, key=lambda note: (note.file != text.name, note.line, note.column))
    return Imported(draft, known.name, notes)


class _Importer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        marks = sheet.marks
        self.players = marks[Role.PLAYER] or marks[Role.STAND_IN]
        ghosts = marks[Role.GHOST] + (marks[Role.STAND_IN] if marks[Role.PLAYER] else [])
        self.ghosts = sorted(ghosts or marks[Role.SPAWN], key=reading_order)
        self.floor = self._reachable_floor()
        self.player = next((tile for tile in self.players if tile in self.floor.ways), None)
        self.pellets = sheet.pellets & self.floor.ways.keys()
        self.pen = pen_of(sheet, self.floor, self.ghosts)

    def draft(self) -> ImportedDraft:
        sheet, floor = self.sheet, self.floor
        self._note_losses()
        floor.nodes.update([self.player] if self.player else [])
        ghosts = self._file_ghosts()
        entrance = build_home(sheet, floor, self.player) if ghosts or not sheet.format.marks_ghosts else ()
        placed = [] if entrance else self._place(ghosts)
        start = self._start(entrance, placed)
        if not self.player:
            placed = self._clear_of(start, placed)
        if not entrance and not ghosts:
            placed = self._invent_ghosts(start[0])
        power = self.pellets.intersection(sheet.marks[Role.POWER])
        return ImportedDraft(
            sheet.grid.width,
            sheet.grid.height,
            floor.symbols(),
            numbers={tile: number for tile, number in sheet.numbers.items() if tile in floor.nodes},
            pellets=self.pellets - power,
            power_pellets=power,
            portals=floor.portals,
            pacman_start=start,
            home_entrance=entrance,
            ghost_starts=dict(zip(GHOSTS, placed, strict=False)),
            ghosts=GHOSTS[: (len(ghosts) or None) if entrance else len(placed)],
            fruit_spot=self._fruit_spot(),
        )

    def _reachable_floor(self) -> Floor:
        """The part with the most pellets, of those that the file starts a player in."""
        sheet, pellets = self.sheet, self.sheet.pellets
        links = links_of(sheet.shapes)
        marked = marked_portals(sheet, links)
        implied = edge_portals(sheet, links, marked)
        players = set(self.players)
        parts = [part for part in parts_of(links, marked + implied) if not players or not players.isdisjoint(part)]
        choices = (ways_of(links, part) for part in parts if len(part) > 1)
        ways = max(choices, key=lambda ways: (len(pellets.intersection(ways)), len(ways)), default={})
        if pellets.isdisjoint(ways):
            where = first_of(players or links)
            advice = "check the walls around him" if players else "check that they lie on paths between nodes"
            message = f"there are no pellets that Pac-Man can reach, read as {sheet.format.name}; {advice}"
            raise LevelError([sheet.grid.problem(where, message)])
        nodes = set() if sheet.format.tiled else links.keys() & ways.keys()
        floor = Floor(ways, set(nodes), [portal for portal in marked + implied if portal[0].tile in ways])
        if crossings := floor.nodes - links.keys():
            message = f"made {count(len(crossings), 'junction')} where paths cross without a node, the first here"
            sheet.note(first_of(crossings), message)
        for one, other in floor.portals if sheet.format.edges is Edges.TUNNELS else ():
            if (one, other) in implied:
                sheet.note(one.tile, f"made a portal of the dead ends that face each other, here and at {other.tile}")
        return floor

    def _note_losses(self) -> None:
        sheet = self.sheet
        if lost := sheet.pellets - self.pellets:
            message = f"left out {count(len(lost), 'pellet')} that Pac-Man cannot reach{_first_here(len(lost))}"
            sheet.notes.append(sheet.pellet_grid.problem(first_of(lost), message))
        if lost := sheet.shapes.keys() - self.floor.ways.keys() - self.pen:
            message = f"left out {count(len(lost), 'tile')} of floor that Pac-Man cannot reach{_first_here(len(lost))}"
            sheet.note(first_of(lost), message)
        if others := [tile for tile in self.players if tile != self.player]:
            message = f"left out {count(len(others), 'more player')}{_first_here(len(others))}; there is one Pac-Man"
            sheet.note(first_of(others), message)

    def _file_ghosts(self) -> list[Tile]:
        """Those of the file's ghosts that will play."""
        free = [tile for tile in self.ghosts if tile in self.floor.ways or tile in self.pen]
        if caged := set(self.ghosts).difference(free):
            message = f"left out {count(len(caged), 'ghost')} that Pac-Man cannot reach{_first_here(len(caged))}"
            self.sheet.note(first_of(caged), message)
        if extra := free[len(GHOSTS) :]:
            message = f"left out {count(len(extra), 'ghost')}{_first_here(len(extra))}; a level has four at most"
            self.sheet.note(extra[0], message)
        return free[: len(GHOSTS)]

    def _place(self, ghosts: list[Tile]) -> list[Tile]:
        """Start ghosts where the file has them. Without a home there is no door, so their pen becomes floor."""
        if pen := pen_of(self.sheet, self.floor, ghosts):
            self.floor.extend(pen)
            door = first_of(pen.intersection(self.sheet.marks[Role.DOOR]))
            self.sheet.note(door, "opened this door, to Pac-Man too, so that the ghosts start where the file has them")
        self.floor.nodes.update(ghosts)
        return ghosts

    def _start(self, entrance: starts.Spot, ghosts: list[Tile]) -> starts.Spot:
        sheet = self.sheet
        if not self.player:
            start = starts.pacman_start(self.floor, entrance, ghosts, self.pen, self.pellets)
            place = starts.position_of(start)
            sheet.note(place, f"the file has no start for Pac-Man; he starts here, at {place}")
            return start
        if not sheet.marks[Role.PLAYER]:
            sheet.note(
                self.player, f"the file has no start for Pac-Man; he starts as agent {sheet.symbol(self.player)}"
            )
        return (self.player,)

    def _clear_of(self, start: starts.Spot, ghosts: list[Tile]) -> list[Tile]:
        """In a maze so small that even the best start is beside a ghost, the ghost goes."""
        close = [tile for tile in ghosts if starts.are_close(tile, starts.position_of(start))]
        for tile in close:
            self.sheet.note(tile, "left out this ghost, to make room for Pac-Man's start")
        return [tile for tile in ghosts if tile not in close]

    def _invent_ghosts(self, pacman: Tile) -> list[Tile]:
        sheet = self.sheet
        placed = [] if sheet.format.marks_ghosts else starts.ghost_starts(self.floor, pacman)
        if placed:
            where = ", ".join(map(str, placed))
            message = f"no home fits; invented starts far from Pac-Man for {count(len(placed), 'ghost')}: {where}"
            sheet.note(placed[0], message)
        else:
            why = "the file has none that can play" if sheet.format.marks_ghosts else "there is no room for any"
            sheet.note(pacman, f"the level has no ghosts, since {why}; add ghost_starts to its class for some")
        return placed

    def _fruit_spot(self) -> starts.Spot:
        for tile in self.sheet.marks[Role.FRUIT]:
            if tile in self.floor.ways:
                left = self.floor.next_node(tile, LEFT)
                return (left, tile) if left else (tile,)
        return ()


def _first_here(number: int) -> str:
    return ", the first here" if number > 1 else ""
