"""What each symbol of the floor stands for, by how many there are and where they lie."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from pacman_nodes.maze.geometry import Box, manhattan
from pacman_nodes.workshop.importers.guessing.walls import FloorGuess, Masks, Points

_WIDEST_DOOR = 6
FOOD = ("pellet", "power")
_NEVER = -50.0
_MOST_GHOSTS = 4
_PELLETS_TRIED = 3


class House(NamedTuple):
    door: str
    room: int


def likely_ghosts(masks: Masks, given: Mapping[str, str]) -> int:
    """Return where five or six marks have a symbol each, the four that lie closest together.

    Codes in a row count as close.
    """
    lone = [one for one, tiles in masks.places.items() if len(tiles) == 1 and one not in given]
    if not 4 < len(lone) <= 6:
        return 0

    def spread(four: tuple[str, ...]) -> float:
        steps = sum(manhattan(masks.places[one][0], masks.places[other][0]) for one, other in combinations(four, 2))
        in_a_row = sum(follows(one, other) for one in four for other in four) == 3
        return steps / 2 if in_a_row else steps

    return masks.union(set(min(combinations(lone, 4), key=spread)))


def follows(symbol: str, other: str) -> bool:
    return symbol.isdecimal() and other.isdecimal() and len(symbol + other) < 20 and int(symbol) == int(other) + 1


def find_house(
    masks: Masks, shape: FloorGuess, priors: Mapping[str, Points], given: Mapping[str, str], ghosts: int
) -> House | None:
    """A door is a short run of one symbol with a closed room behind it, or any symbol that shuts the ghosts in."""
    houses = []
    for symbol, tiles in masks.places.items():
        if not (given[symbol] == "door" if symbol in given else "door" not in given.values()):
            continue
        box, prior = masks.boxes[symbol], priors[symbol]
        other = max(prior.get("wall", 0) - 1, prior.get("ghost", 0) / 2, prior.get("player", 0), prior.get("spawn", 0))
        custom = prior.get("door", 0) - other
        is_run = len(tiles) <= _WIDEST_DOOR and len(tiles) == max(box.width, box.height) == box.width * box.height
        room = _room_behind(masks, shape, symbol) if is_run or symbol in given else 0
        if room or (is_run and _is_set_in_wall(masks, shape, symbol)):
            off_centre = abs(box.middle[0] - shape.box.middle[0]) + abs(box.middle[1] - shape.box.middle[1]) / 4
            points = 3 - 12 * off_centre / shape.box.width + custom + 0.1 * len(tiles) - (0 if room else 2)
            if points > 0 or symbol in given:
                houses.append((points, House(symbol, room)))
        if ghosts and custom >= 0 and (pen := _pen_behind(masks, shape, symbol, ghosts)):
            houses.append((0.0, House(symbol, pen)))
    return max(houses)[1] if houses else None


def _pen_behind(masks: Masks, shape: FloorGuess, door: str, ghosts: int) -> int:
    """Return the floor in which this symbol shuts the ghosts, if it stands along the maze and cuts little else off."""
    doors, floor = masks.of[door], masks.union(shape.floor) | ghosts
    if doors & ghosts or doors.bit_count() * 4 > shape.reach.bit_count():
        return 0
    outside = masks.largest_part(floor & ~doors, shape.box)
    pen = masks.flood(ghosts, floor & ~doors & ~outside)
    stands_along = (doors & masks.beside(outside)).bit_count() * 4 >= doors.bit_count() * 3
    cut_off = shape.reach & ~(outside | doors | pen)
    is_shut_in = (pen & ghosts).bit_count() > 2 and pen & masks.beside(doors)
    return pen if is_shut_in and stands_along and cut_off.bit_count() * 20 < outside.bit_count() else 0


def _is_set_in_wall(masks: Masks, shape: FloorGuess, door: str) -> bool:
    """Tell whether the maze lies only above it, as where the house is drawn solid."""
    mask = masks.of[door]
    return mask.bit_count() > 1 and masks.beside(mask) & shape.reach & ~mask == mask >> masks.stride


def _room_behind(masks: Masks, shape: FloorGuess, door: str) -> int:
    outside = masks.largest_part(shape.reach & ~masks.of[door], shape.box)
    beside = masks.beside(outside)
    if not masks.of[door] & beside:
        return 0
    # A symbol that never touches the maze may be a ghost, though nothing has shown it to be floor.
    passable = {symbol for symbol, mask in masks.of.items() if symbol in shape.floor or not mask & beside}
    behind = masks.union(passable - {door}) & ~outside
    room = masks.flood(masks.beside(masks.of[door]), behind)
    is_closed = not room & masks.rim(shape.box) and room.bit_count() * 2 < outside.bit_count()
    main = max(masks.of.values(), key=lambda mask: (mask & outside).bit_count())
    is_corridor = door in shape.floor and room & main and not masks.squares(room)
    return room if is_closed and not is_corridor and _is_gap(masks, door, outside | room) else 0


def _is_gap(masks: Masks, door: str, floor: int) -> bool:
    """Tell whether a symbol has floor on only one axis, as a door in a wall has and a ghost in the house has not."""
    right, left, down, up = (side & floor for side in masks.shifted(masks.of[door]))
    return not ((right or left) and (down or up))


class Roles:
    def __init__(self, masks: Masks, shape: FloorGuess, priors: Mapping[str, Points], given: Mapping[str, str]) -> None:
        self.masks, self.priors, self.given = masks, priors, given
        self.ghosts = likely_ghosts(masks, given)
        house = find_house(masks, shape, priors, given, self.ghosts)
        self.room = house.room if house else 0
        self.porch = masks.beside(masks.of[house.door]) if house else 0
        self.reach = shape.reach & ~self.room & ~(masks.of[house.door] if house else 0)
        self.box = Box.around(masks.tiles(self.reach) or [(0, 0)])
        self.settled = dict.fromkeys(masks.of, "wall") | ({house.door: "door"} if house else {}) | dict(given)
        self.open = [
            symbol
            for symbol, mask in masks.of.items()
            if (symbol in shape.floor or mask & self.room) and symbol not in given and self.settled[symbol] != "door"
        ]
        self.open.sort(key=lambda symbol: -self._reached(symbol))
        self.rare = masks.union({symbol for symbol in self.open if len(masks.places[symbol]) <= _MOST_GHOSTS})

    def legends(self) -> Iterator[tuple[float, dict[str, str]]]:
        """Yield each likely legend with its points. They differ in where the pellets and power pellets are."""
        named = [symbol for symbol in self.open[_PELLETS_TRIED:] if self.priors[symbol].get("pellet", 0) > 3]
        choices: list[str | None] = [*self.open[:_PELLETS_TRIED], *named]
        if "pellet" in self.given.values():
            choices = [None]
        elif "floor" in self.given.values() or not choices:
            choices.append(None)
        for pellet in choices:
            pellets = {symbol for symbol, key in self.given.items() if key == "pellet"} | {pellet} - {None}
            table = self._table({symbol for symbol in pellets if symbol is not None})
            base = self._pellet_points(pellet) if pellet else 0
            for points, keys in self._assignments(table):
                yield base + points, self.settled | keys | ({pellet: "pellet"} if pellet else {})

    def doubts(self, legend: Mapping[str, str]) -> dict[str, str]:
        """Return another key for each symbol that was left as floor only for want of a better idea."""
        spare = [one for one in self.open if legend[one] == "floor" and self._reached(one)]
        starts = {one: self._player_points(one) + self.priors[one].get("player", 0) for one in self.open}
        chosen = max((points for one, points in starts.items() if legend[one] == "player"), default=-_NEVER)
        doubts = {one: "player" for one in spare if starts[one] > chosen - 1}
        # One kind of bare floor is usual. A second may be a way for ghosts only.
        unnamed = [one for one in spare[1:] if self.priors[one].get("floor", 0) <= 0]
        return doubts | {one: "door" for one in unnamed if self._reached(one) > _MOST_GHOSTS}

    def unsure_marks(self, legend: Mapping[str, str]) -> dict[str, str]:
        """Find the marks that may as well be starts as things to pick up, and give each the start that it may be."""
        places, priors = self.masks.places, self.priors
        marks = [one for one in self.open if len(places[one]) <= _MOST_GHOSTS and self._reached(one)]
        strays = [one for one in marks if legend[one] == "floor" and priors[one].get("floor", 0) <= 0]
        ghosts = [one for one in legend if legend[one] == "ghost"]
        unsure = {
            one: "player"
            for one in marks
            if legend[one] == "player"
            and self._player_points(one) + priors[one].get("player", 0) < 1
            and (not ghosts or any(len(places[stray]) == 1 for stray in strays))
        }
        are_known = self.porch or any(
            one in self.given or priors[one].get("ghost", 0) > 3 or self._is_in_company(one) for one in ghosts
        )
        if strays and not are_known and (ghosts or "player" in legend.values()):
            unsure |= dict.fromkeys([*ghosts, *strays], "ghost")
        return unsure

    def _assignments(self, table: dict[str, Points]) -> Iterator[tuple[float, dict[str, str]]]:
        """Yield a legend for each symbol that could be the power pellet and for none, each also with one more food."""
        plain = self._without_food(table)
        extra_cost = 4 if "power" in self.given.values() else 0
        for power in (None, *(symbol for symbol in table if table[symbol]["power"] > -4)):
            keys = (
                self._without_food({symbol: table[symbol] for symbol in table if symbol != power}) if power else plain
            )
            keys = keys | ({power: "power"} if power else {})
            points = sum(table[symbol][key] for symbol, key in keys.items()) - (extra_cost if power else 0)
            marked = {*keys.values(), *self.given.values()}
            if "player" in marked and "ghost" not in marked:  # a game that marks one start marks them all
                points -= 0.75
            yield points, keys
            for symbol, key in keys.items():
                # Few games have two symbols for power pellets, and fewer still name only one of them.
                named = abs(self.priors[power or symbol].get("power", 0) - self.priors[symbol].get("power", 0))
                for food, cost in (("pellet", 0), ("power", 8 + named)):
                    gain = table[symbol][food] - table[symbol][key] - cost
                    if key not in FOOD and gain > -4 and (power or food == "pellet"):
                        yield points + gain, keys | {symbol: food}

    def _without_food(self, table: dict[str, Points]) -> dict[str, str]:
        """Assign one player, and no more kinds of ghost than it takes to make four."""
        keys = {symbol: max(("floor", "portal", "ghost"), key=points.__getitem__) for symbol, points in table.items()}
        player = max(
            table, key=lambda symbol: table[symbol]["player"] - max(0, table[symbol][keys[symbol]]), default=None
        )
        if player and "player" not in self.given.values() and table[player]["player"] > table[player][keys[player]] - 1:
            keys[player] = "player"
        ghosts = sum(len(self.masks.places[symbol]) for symbol, key in self.given.items() if key == "ghost")
        for symbol in sorted(table, key=lambda symbol: -table[symbol]["ghost"]):
            if keys[symbol] == "ghost":
                if ghosts >= _MOST_GHOSTS and self.priors[symbol].get("ghost", 0) < 3:
                    keys[symbol] = "floor"
                ghosts += len(self.masks.places[symbol])
        return keys

    def _table(self, pellets: set[str]) -> dict[str, Points]:
        others = [symbol for symbol in self.open if symbol not in pellets]
        near_pellets = self.masks.beside(self.masks.union(pellets))
        table = {}
        for symbol in others:
            mask, number = self.masks.of[symbol], len(self.masks.places[symbol])
            among_pellets = (mask & near_pellets).bit_count() / number
            is_blank = symbol == others[0] and (number > 8 or self._reached(symbol) < number)
            follows_pellet = any(follows(symbol, pellet) for pellet in pellets)
            is_scattered = 1 < number <= 8 and among_pellets > 0.7 and not mask & self.masks.beside(mask)
            points = {
                "floor": 2.0 if is_blank and "floor" not in self.given.values() else -1.0 if is_scattered else 0.0,
                "pellet": -1.0 if number > 12 and among_pellets > 0.9 else -6.0,
                "power": self._power_points(symbol) + (1 if among_pellets > 0.7 else -2) + (1 if follows_pellet else 0),
                "player": self._player_points(symbol),
                "ghost": self._ghost_points(symbol),
                "portal": 4.0 if self._are_portals(symbol) else _NEVER,
            }
            prior = self.priors[symbol]
            table[symbol] = {key: value + prior.get(key, 0) for key, value in points.items()}
            table[symbol]["pellet"] -= min(2, max(0, prior.get("pellet", 0)))  # its shape has been outbid already
            if prior.get("portal", 0) > 3 and table[symbol]["portal"] < 0:
                table[symbol]["portal" if number == 2 else "floor"] = prior["portal"]  # more of them are a tunnel
        return table

    def _pellet_points(self, symbol: str) -> float:
        """Pellets cover most of the floor, and lie neither in the house nor out of reach."""
        number, reached = len(self.masks.places[symbol]), self._reached(symbol)
        prior = self.priors[symbol].get("pellet", 0)
        points = 8 * reached / max(1, self.reach.bit_count()) - 8 * (1 - reached / number) + prior
        return points - (4 if number <= 8 and prior < 3 else 0)

    def _power_points(self, symbol: str) -> float:
        """They are few, far apart and far out, most often one in each quarter."""
        mask, places = self.masks.of[symbol], self._places(symbol)
        if len(places) > 16 or self._are_portals(symbol):
            return -9
        points = -2.0 - (3 if self._reached(symbol) < len(places) else 0) - (4 if mask & self.masks.beside(mask) else 0)
        if len(places) == 1:
            return points - 1.5
        quarters = {(x > 0, y > 0) for x, y in places if x and y}
        outward = sum(abs(x) + abs(y) for x, y in places) / len(places)
        points += min(3, 4 * outward - 1) + (1 if max(abs(x) for x, _ in places) > 0.5 else -1)
        if all((-x, y) in places or (-x, -y) in places for x, y in places):
            points += 1
        if len(quarters) == 4:
            points += 3 if len(places) == 4 else 1.5
        return points

    def _player_points(self, symbol: str) -> float:
        """He is alone, low in the middle."""
        places = self._places(symbol)
        if len(places) > 2 or not self._reached(symbol):
            return _NEVER
        x, y = places[0]
        points = 2.5 - min(3, 3 * abs(x) + max(3 * (0.5 - y), y - 0.75, 0))
        if len(places) == 2:
            return points - 2.5
        return points + (2 if self.ghosts and not self.masks.of[symbol] & self.ghosts else 0)

    def _ghost_points(self, symbol: str) -> float:
        """They are in the house, or together near the middle."""
        mask, places = self.masks.of[symbol], self._places(symbol)
        if len(places) > 8 and not self.priors[symbol].get("ghost", 0) > 3:
            return _NEVER
        if mask & self.room or (mask & self.porch and len(places) == 1):
            return 4
        if self.room or mask & ~self.masks.middle(self.box):
            return -2
        distance = sum(abs(x) + abs(y + 0.1) for x, y in places) / len(places)
        return (
            max(0.1, 1.5 - 4 * distance) + (1 if self._is_in_company(symbol) else 0) + (2 if mask & self.ghosts else 0)
        )

    def _is_in_company(self, symbol: str) -> bool:
        return bool(self.masks.of[symbol] & self.masks.beside(self.rare))

    def _are_portals(self, symbol: str) -> bool:
        """Tell whether its tiles are the outermost, at the ends of tunnels."""
        tiles, box = self.masks.places[symbol], self.box
        if len(tiles) % 2 or len(tiles) > 8:
            return False
        ends = [self.masks.beside(self.masks.mask([tile])) & self.reach for tile in tiles]
        rows = [row for col, row in tiles if not box.left < col < box.right]
        columns = [col for col, row in tiles if not box.top < row < box.bottom]
        paired = sum(one == other for line in (rows, columns) for one, other in pairwise(sorted(line)))
        is_corner = len(rows) + len(columns) > len(tiles)
        return paired * 2 == len(tiles) and not is_corner and all(end.bit_count() == 1 for end in ends)

    def _reached(self, symbol: str) -> int:
        return (self.masks.of[symbol] & self.reach).bit_count()

    def _places(self, symbol: str) -> list[tuple[float, float]]:
        """Return places that run from -1 to 1 across the maze and down it.

        Of a common symbol, only enough to show that it is common.
        """
        (x, y), box = self.box.middle, self.box
        half_width, half_height = max(1, box.width - 1) / 2, max(1, box.height - 1) / 2
        return [((col - x) / half_width, (row - y) / half_height) for col, row in self.masks.places[symbol][:32]]
