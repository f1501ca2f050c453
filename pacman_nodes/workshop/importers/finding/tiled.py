"""Maps from the Tiled editor, saved as XML or JSON, with the tilesets and templates that lie beside them."""

from __future__ import annotations

import base64
import cmath
import json
import math
import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.text import Text, is_file, read_text
from pacman_nodes.maze.geometry import MOST_TILES, Tile
from pacman_nodes.workshop.importers.finding.found import EMPTY, Found, Layer, check_size, flattened
from pacman_nodes.workshop.importers.words import keys_of

Record = dict[str, Any]  # a map, a layer, an object or a tileset, as Tiled's JSON has it
_TILE_BITS = 0x0FFFFFFF  # the rest say how the tile is flipped
_MOST_LAYERS = 32
_MOST_FILES = 64
_MOST_OBJECT_TILES = MOST_TILES**2 * 4
# For each XML tag, the list that holds its like in JSON.
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"} | dict.fromkeys(
    ("layer", "objectgroup", "group"), "layers"
)


def is_tiled(content: str) -> bool:
    first = content.lstrip()[:1]
    if first == "<":
        return "<map " in content[:4000] and ("<layer" in content or "<objectgroup" in content)
    return first == "{" and '"layers"' in content and ('"tilelayer"' in content or '"objectgroup"' in content)


def tiled_grid(text: Text) -> Found:
    try:
        return _Map(text).flattened()
    except LevelError:
        raise
    except KeyError as error:
        cause = f"{error} is missing"
    except RecursionError:
        cause = "it is nested too deeply"
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError, zlib.error, SyntaxError) as error:
        cause = str(error)
    raise LevelError.about(text.name, f"cannot read this Tiled map: {cause}")


class _Map:
    """Points in pixels are complex numbers here, so that they can be added and rotated."""

    def __init__(self, text: Text) -> None:
        self.file, self.record = text.name, _parsed(text)
        if _is_on(self.record.get("infinite")):
            raise ValueError("it is infinite; in Tiled, clear Infinite in the map's properties")
        if (orientation := self.record.get("orientation", "orthogonal")) != "orthogonal":
            raise ValueError(f"it is {brief(orientation)}, and only an orthogonal map has a maze's square tiles")
        self.width, self.height = int(self.record["width"]), int(self.record["height"])
        check_size(self.file, self.width, self.height)
        self.tile_size = _point(self.record, "tilewidth", "tileheight") or 1 + 1j
        self.notes: list[Problem] = []
        self.files: dict[Path, Record] = {}
        self.tilesets = dict(sorted(map(self._tileset, self.record.get("tilesets", ())), key=lambda pair: pair[0]))
        self.tile_keys = {
            first + int(tile["id"]): _keys_of_record(tile)
            for first, tileset in self.tilesets.items()
            for tile in tileset.get("tiles", ())
            if isinstance(tile, dict)
        }
        self.symbol_keys = {str(gid): keys for gid, keys in self.tile_keys.items() if keys}

    def flattened(self) -> Found:
        shown = list(self._layers(self.record, 0j, "", False))
        if len(shown) > _MOST_LAYERS:
            raise ValueError(f"it has more than {_MOST_LAYERS} layers")
        if not shown:
            raise ValueError("all of its layers are hidden or empty")
        # A hidden layer beside a visible one for the same things is a spare.
        visible = [keys_of(name) for _, _, name, hidden in shown if not hidden]
        origin = next((offset for record, offset, _, _ in shown if "data" in record), shown[0][1])
        layers = []
        for record, offset, name, hidden in shown:
            if hidden and keys_of(name) in visible:
                self._note(f"left out the hidden layer {brief(name)}")
            else:
                place = self._tiles if "data" in record else self._objects
                tiles = dict(place(record, offset - origin, name))
                rows = [[tiles.get((col, row), EMPTY) for col in range(self.width)] for row in range(self.height)]
                layers.append(Layer(name, rows))
        found = flattened(self.file, "a Tiled map", layers)
        found.grids[0].problems.extend(self.notes)
        for symbol in found.grids[0].counts():
            if keys := self.symbol_keys.get(symbol.partition(":")[0]):
                found.hints[symbol] = keys
                if len(keys) == 1:
                    found.legend[symbol] = min(keys)
        return found

    def _layers(
        self, group: Record, offset: complex, group_name: str, hidden: bool
    ) -> Iterator[tuple[Record, complex, str, bool]]:
        """Yield each layer that counts with its offset, its name or its group's, and whether it is hidden."""
        for layer in group.get("layers", ()):
            name, is_shown = str(layer.get("name", "")), _is_on(layer.get("visible", True))
            # Games often hide the layers that only their code reads, and name them for what they hold.
            if not (is_shown or (keys_of(name) and "data" in layer) or keys_of(name) == {"wall"}):
                self._note(f"left out the hidden layer {brief(name)}")
                continue
            if keys_of(group_name) and not keys_of(name):
                name = group_name
            inherited = offset + _point(layer, "offsetx", "offsety"), name, hidden or not is_shown
            yield from self._layers(layer, *inherited)
            if "data" in layer or layer.get("objects"):
                yield layer, *inherited

    def _tiles(self, layer: Record, offset: complex, name: str) -> Iterator[tuple[Tile, str]]:
        numbers, size = layer["data"], self.width * self.height
        if isinstance(numbers, str):
            data = base64.b64decode(numbers)
            if layer.get("compression") in ("zlib", "gzip"):
                # Either header is taken, and no more is unpacked than the map can hold.
                data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, max(0, size) * 4 + 4)
            elif layer.get("compression"):
                raise ValueError(f"its layers are packed with {brief(layer['compression'])}; save them as CSV or zlib")
            numbers = struct.unpack_from(f"<{len(data) // 4}I", data)
        if len(numbers) != size or min(self.width, self.height) < 1:
            raise ValueError(f"the layer {brief(name)} does not have {self.width} x {self.height} tiles")
        across, down = offset.real / self.tile_size.real, offset.imag / self.tile_size.imag
        if 0.5 in (across % 1, down % 1):
            raise ValueError(f"the offset of the layer {brief(name)} puts its tiles halfway between the others")
        for index, number in enumerate(numbers):
            if gid := int(number) & _TILE_BITS:
                col, row = index % self.width + round(across), index // self.width + round(down)
                if not (0 <= col < self.width and 0 <= row < self.height):
                    raise ValueError(f"the offset of the layer {brief(name)} moves its tiles off the map")
                yield (col, row), str(gid)

    def _objects(self, layer: Record, offset: complex, name: str) -> Iterator[tuple[Tile, str]]:
        """Put each object that is a tile, or is named for what it is, on the tiles whose middles it covers."""
        covered = 0
        for item in map(self._with_template, layer["objects"]):
            gid = int(item.get("gid", 0)) & _TILE_BITS
            keys = _keys_of_record(item) or self.tile_keys.get(gid) or keys_of(name)
            if not (keys or gid) or "text" in item or not _is_on(item.get("visible", True)):
                continue
            symbol = "_".join([*sorted(keys)[:1], *([str(gid)] if gid else [])])
            if keys != keys_of(name):
                self.symbol_keys[symbol] = keys
            corners = [corner + offset for corner in self._corners(item, gid, name)]
            columns = _covered([corner.real / self.tile_size.real for corner in corners], self.width)
            rows = _covered([corner.imag / self.tile_size.imag for corner in corners], self.height)
            covered += len(columns) * len(rows)
            if covered > _MOST_OBJECT_TILES:
                raise ValueError("its objects cover the map many times over")
            yield from (((col, row), symbol) for row in rows for col in columns)

    def _corners(self, item: Record, gid: int, layer_name: str) -> list[complex]:
        """Return two opposite corners of an object, which turns about the point that its `x` and `y` give."""
        size, degrees = _point(item, "width", "height"), float(item.get("rotation", 0))
        is_large = size.real > self.tile_size.real or size.imag > self.tile_size.imag
        if "polygon" in item or "polyline" in item or (is_large and (degrees % 90 or "ellipse" in item)):
            what = f"object {brief(item.get('name') or item.get('id', ''))} in the layer {brief(layer_name)}"
            raise ValueError(f"the {what} is a polygon, an ellipse or rotated askew; draw it with tiles or rectangles")
        anchor = 0j
        if gid:
            tileset = self.tilesets.get(max((first for first in self.tilesets if first <= gid), default=0), {})
            size = size or _point(tileset, "tilewidth", "tileheight") or self.tile_size
            side = tileset.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
            across, down = 1 + ("right" in side) - ("left" in side), 1 + ("bottom" in side) - ("top" in side)
            anchor = complex(size.real * across, size.imag * down) / 2
        turn = cmath.rect(1, math.radians(degrees))
        corners = (size / 2, size / 2) if degrees % 90 else (0j, size)
        return [_point(item, "x", "y") + (corner - anchor) * turn for corner in corners]

    def _tileset(self, entry: Record) -> tuple[int, Record]:
        """A map is often passed on without its tilesets, and then its tiles are guessed like any numbers."""
        if "source" in entry:
            path = _beside(self.file, entry["source"])
            if not is_file(path):
                self._note(f"the tileset {brief(entry['source'])} is missing, so its classes were not read")
            entry = (self._read(path) if is_file(path) else {}) | entry | {"source": path}
        return int(entry["firstgid"]), entry

    def _with_template(self, item: Record) -> Record:
        if "template" not in item:
            return item
        path = _beside(self.file, item["template"])
        if not is_file(path):
            raise ValueError(f"its template {brief(item['template'])} is missing")
        template = self._read(path)
        inherited = dict(template.get("object") or template["objects"][0])
        if "gid" in inherited:  # the template numbers its tiles in its own way
            own = template.get("tileset") or template["tilesets"][0]
            source = _beside(path, own["source"])
            firsts = [first for first, tileset in self.tilesets.items() if tileset.get("source") == source]
            if not firsts:
                raise ValueError(f"it lacks the tileset of its template {brief(item['template'])}")
            inherited["gid"] = int(inherited["gid"]) - int(own["firstgid"]) + firsts[0]
        return inherited | item

    def _read(self, path: Path) -> Record:
        if path not in self.files:
            if len(self.files) == _MOST_FILES:
                raise ValueError(f"it has more than {_MOST_FILES} tilesets and templates")
            try:
                self.files[path] = _parsed(read_text(path, LevelError))
            except (SyntaxError, json.JSONDecodeError) as error:
                raise ValueError(f"in {path.name}: {error}") from None
        return self.files[path]

    def _note(self, message: str) -> None:
        self.notes.append(Problem(self.file, 1, 1, message))


def _parsed(text: Text) -> Record:
    content = text.content.strip()
    if "<!ENTITY" in content:
        raise ValueError("it declares entities, which Tiled never does")
    return dict(json.loads(content)) if content.startswith("{") else _from_xml(ElementTree.fromstring(content))


def _from_xml(element: ElementTree.Element) -> Record:
    record: Record = dict(element.attrib)
    for child in element:
        if child.tag in _LISTS:
            record.setdefault(_LISTS[child.tag], []).append(_from_xml(child))
        elif child.tag != "data":
            record[child.tag] = True  # an object's shape is a tag inside it
        elif child.get("encoding") == "base64":
            record |= {**child.attrib, "data": child.text or ""}
        else:
            record["data"] = (child.text or "").replace(",", " ").split() or [tile.get("gid", 0) for tile in child]
    return record


def _beside(file: str | Path, relative: str) -> Path:
    return Path(os.path.normpath(Path(file).parent / relative))


def _is_on(flag: object) -> bool:
    return flag in (True, "1")


def _point(record: Record, across: str, down: str) -> complex:
    return complex(float(record.get(across, 0)), float(record.get(down, 0)))


def _covered(ends: list[float], limit: int) -> range:
    """Return the tiles whose middles lie between two ends, or else the tile under the middle of a small object."""
    start, stop = sorted(round(end, 6) for end in ends)
    first, end = math.ceil(start - 0.5), math.ceil(stop - 0.5)
    if stop - start <= 1:
        first = math.floor((start + stop) / 2)
        end = first + 1
    return range(max(first, 0), min(end, limit))


def _keys_of_record(record: Record) -> set[str]:
    return next(filter(None, (keys_of(str(record.get(field, ""))) for field in ("name", "type", "class"))), set())
