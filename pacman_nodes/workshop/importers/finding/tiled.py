"""Maps from the Tiled editor, saved as XML or JSON."""

from __future__ import annotations

import base64
import json
import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from pacman_nodes.files.problems import LevelError, brief
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.workshop.importers.finding.found import Found, Symbols, check_size
from pacman_nodes.workshop.importers.finding.layers import EMPTY, Layer, flattened
from pacman_nodes.workshop.importers.words import keys_of

Record = dict[str, Any]  # a map, a layer or an object, as Tiled's JSON has it
_TILE_BITS = 0x0FFFFFFF  # the rest say how the tile is flipped
_MOST_LAYERS = 32
_MOST_OBJECT_TILES = MOST_TILES**2 * 4


def is_tiled(content: str) -> bool:
    first = content.lstrip()[:1]
    return (first == "<" and "<map " in content[:4000] and "<layer" in content) or (
        first == "{" and '"tilelayer"' in content and '"layers"' in content
    )


def tiled_grid(text: Text) -> Found:
    try:
        content = text.content.strip()
        tiled_map = json.loads(content) if content.startswith("{") else _from_xml(content)
        if tiled_map.get("infinite") in (True, "1"):
            raise ValueError("it is infinite; in Tiled, clear Infinite in the map's properties")
        width, height = int(tiled_map["width"]), int(tiled_map["height"])
        check_size(text.name, width, height)
        records = list(_ungrouped(tiled_map["layers"]))
        if len(records) > _MOST_LAYERS:
            raise ValueError(f"it has more than {_MOST_LAYERS} layers")
        layers = [_tile_layer(record, width, height) for record in records if "data" in record]
        layers += [_object_layer(record, tiled_map, width, height) for record in records if record.get("objects")]
        found = flattened(text.name, "a Tiled map", layers)
        for tileset in tiled_map.get("tilesets", ()):
            for tile in filter(lambda tile: isinstance(tile, dict), tileset.get("tiles", ())):
                if keys := _keys_of_record(tile):
                    found.hints[str(int(tileset["firstgid"]) + int(tile["id"]))] = keys
    except LevelError:
        raise
    except KeyError as error:
        raise LevelError.about(text.name, f"cannot read this Tiled map: {error} is missing") from None
    except RecursionError:
        raise LevelError.about(text.name, "cannot read this Tiled map: it is nested too deeply") from None
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError, zlib.error, SyntaxError) as error:
        raise LevelError.about(text.name, f"cannot read this Tiled map: {error}") from None
    return found


def _from_xml(content: str) -> Record:
    if "<!ENTITY" in content:
        raise ValueError("it declares entities, which Tiled never does")
    root = ElementTree.fromstring(content)
    layers: list[Record] = []
    for element in root.iter():
        if element.tag == "layer" and (data := element.find("data")) is not None:
            layer: Record = {**element.attrib, **data.attrib, "data": data.text or ""}
            if data.get("encoding") == "csv":
                layer["data"] = layer["data"].replace(",", " ").split()
            elif not data.get("encoding"):
                layer["data"] = [tile.get("gid", 0) for tile in data]
            layers.append(layer)
    for group in root.findall("objectgroup") + root.findall("group/objectgroup"):
        layers.append({**group.attrib, "objects": [item.attrib for item in group.findall("object")]})
    tilesets = [
        {**one.attrib, "tiles": [tile.attrib for tile in one.findall("tile")]} for one in root.findall("tileset")
    ]
    return {**root.attrib, "layers": layers, "tilesets": tilesets}


def _ungrouped(layers: list[Record]) -> Iterator[Record]:
    for layer in layers:
        yield from _ungrouped(layer["layers"]) if "layers" in layer else [layer]


def _tile_layer(layer: Record, width: int, height: int) -> Layer:
    name, numbers = str(layer.get("name", "")), layer["data"]
    if isinstance(numbers, str):
        data = base64.b64decode(numbers)
        if layer.get("compression") in ("zlib", "gzip"):
            # Either header is taken, and no more is unpacked than the map can hold.
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, max(0, width * height) * 4 + 4)
        elif layer.get("compression"):
            raise ValueError(f"its layers are packed with {brief(layer['compression'])}; save them as CSV or zlib")
        numbers = struct.unpack_from(f"<{len(data) // 4}I", data)
    if len(numbers) != width * height or min(width, height) < 1:
        raise ValueError(f"the layer {brief(name)} does not have {width} x {height} tiles")
    symbols = [str(int(number) & _TILE_BITS) for number in numbers]
    rows = [symbols[start : start + width] for start in range(0, len(symbols), width)]
    return Layer(name, rows, layer.get("visible") not in (False, "0"))


def _object_layer(layer: Record, tiled_map: Record, width: int, height: int) -> Layer:
    """Objects that are named for what they are, each on the tiles whose middles it covers."""
    rows: Symbols = [[EMPTY] * width for _ in range(height)]
    tile_width, tile_height = float(tiled_map["tilewidth"]), float(tiled_map["tileheight"])
    covered = 0
    for item in layer["objects"]:
        if not (keys := _keys_of_record(item) or _keys_of_record(layer)):
            continue
        across, down = float(item.get("width", 0)) / tile_width, float(item.get("height", 0)) / tile_height
        # A tile object hangs from its lower corner.
        left, top = float(item["x"]) / tile_width, float(item["y"]) / tile_height - (down if "gid" in item else 0)
        tiles = [(col, row) for row in _covered(top, down, height) for col in _covered(left, across, width)]
        covered += len(tiles)
        if covered > _MOST_OBJECT_TILES:
            raise ValueError("its objects cover the map many times over")
        for col, row in tiles:
            rows[row][col] = min(keys) + (f"_{int(item['gid']) & _TILE_BITS}" if "gid" in item else "")
    return Layer(str(layer.get("name", "")), rows)


def _covered(start: float, length: float, limit: int) -> range:
    first, end = round(start), round(start + length)
    if length < 1 or end <= first:
        first = math.floor(start + length / 2)
        end = first + 1
    return range(max(first, 0), min(end, limit))


def _keys_of_record(record: Record) -> set[str]:
    return next(filter(None, (keys_of(str(record.get(field, ""))) for field in ("name", "type", "class"))), set())
