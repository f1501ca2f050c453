"""Writing the files that people ask for by name, without losing what was there before."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from os.path import lexists
from pathlib import Path
from zlib import crc32

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.saving import errors_naming, refuse_read_only, write_atomically, write_new

_MOST_BYTES = 128 * 2**20  # more than any file that the game writes
_PNG_HEADER_BYTES = 33
_TEXT_CHUNK = b"tEXtSoftware\0pacman-nodes"
_SIGNATURE = (len(_TEXT_CHUNK) - 4).to_bytes(4, "big") + _TEXT_CHUNK + crc32(_TEXT_CHUNK).to_bytes(4, "big")


@dataclass(frozen=True)
class Output:
    """A kind of file that the game writes."""

    name: str  # as in "this is not a replay"
    is_one: Callable[[bytes], object]
    can_be_made_again: Callable[[bytes, bytes], object] = lambda old, new: False

    def check(self, path: Path) -> bytes:
        """Refuse a path that holds anything but a file of this kind, and return what it holds now."""
        if not path.parent.is_dir():
            raise InputError.about(path, f"there is no folder {path.parent}")
        if path.is_dir():
            raise InputError.about(path, "this is a folder; name a file")
        if not path.is_file():
            return b""
        if path.stat().st_size > _MOST_BYTES or ((old := path.read_bytes()) and not self.is_one(old)):
            raise InputError.about(path, f"this is not {self.name}, so it is left as it is; choose another name")
        refuse_read_only(path)
        return old

    def write(self, path: Path, new: bytes, tell: Callable[[str], object]) -> None:
        """Write the file. An earlier one that cannot be made again is kept under a free name, which is told."""
        old = self.check(path)
        if old and old != new and not self.can_be_made_again(old, new):
            names = (path.with_name(f"{path.stem}-old{number}{path.suffix}") for number in count(1))
            kept = next(name for name in names if not lexists(name))
            with errors_naming(kept):
                write_new(kept, old, mode_of=path)
            tell(f"What {path} held before is now in {kept}.")
        write_atomically(path, new)


def signed(png: bytes) -> bytes:
    """Name this game in a picture, so that it can be told from one that somebody drew."""
    return png[:_PNG_HEADER_BYTES] + _SIGNATURE + png[_PNG_HEADER_BYTES:]


PICTURE = Output(
    "a PNG picture",
    lambda old: old.startswith(b"\x89PNG"),
    lambda old, new: old.startswith(_SIGNATURE, _PNG_HEADER_BYTES),
)
