"""Reading the files of a zip that came from somebody else."""

from __future__ import annotations

import re
import stat
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath

from pacman_nodes.files.problems import LevelError, brief
from pacman_nodes.files.text import reason

MOST_MEGABYTES = 32  # unpacked
MOST_FILES = 2000
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_LITTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9]) *(\..*)?", re.IGNORECASE)


def read_archive(path: Path) -> dict[PurePosixPath, bytes]:
    """Each file by its path, less a file manager's litter and a folder that holds all the rest."""
    try:
        if path.stat().st_size > 2 * _MOST_BYTES:
            raise _too_large(path)
        with zipfile.ZipFile(path) as archive:
            members = _checked_members(archive, path)
            files = {name: _read(archive, member) for name, member in members.items()}
    except FileNotFoundError:
        raise LevelError.about(path, "there is no such file") from None
    except LevelError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as cause:
        raise LevelError.about(path, f"this is not a zip file, or it is damaged or cut short ({cause})") from None
    except OSError as cause:
        raise LevelError.about(path, f"cannot read it: {reason(cause)}") from None
    while files and len({name.parts[0] for name in files}) == 1 and all(len(name.parts) > 1 for name in files):
        files = {PurePosixPath(*name.parts[1:]): data for name, data in files.items()}
    return files


def _checked_members(archive: zipfile.ZipFile, path: Path) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """All is checked from the zip's index, before anything is unpacked."""
    listed = archive.infolist()
    if len(listed) > MOST_FILES:
        raise LevelError.about(path, f"it holds {len(listed)} files; the limit for a pack is {MOST_FILES}")
    if sum(member.file_size for member in listed) > _MOST_BYTES:
        raise _too_large(path)
    members: dict[PurePosixPath, zipfile.ZipInfo] = {}
    folded: set[str] = set()
    for member in listed:
        written = _name_of(member)
        name = PurePosixPath(written)
        if _leaves_the_pack(name) or stat.S_ISLNK(member.external_attr >> 16):
            raise LevelError.about(
                path, f"{brief(written)} would lead out of the pack's folder, so the pack is refused"
            )
        if written.endswith("/") or not name.parts or any(map(_LITTER.fullmatch, name.parts)):
            continue
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise LevelError.about(path, "it has a password; zip it again without one")
        # The other methods unpack all at once, however much more that is than the index says.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LevelError.about(path, f"{brief(written)} is compressed in an unusual way; make an ordinary zip")
        if str(name).casefold() in folded:
            raise LevelError.about(path, f"it holds {brief(written)} twice, perhaps in other capitals; keep one")
        folded.add(str(name).casefold())
        members[name] = member
    return members


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # with a size, so that an index that lies cannot fill the memory


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _leaves_the_pack(name: PurePosixPath) -> bool:
    """On any system. Windows drops the dots and spaces at the end of a name, and has drives and devices."""
    return name.is_absolute() or any(
        not part.strip(". ") or ":" in part or _WINDOWS_DEVICE.fullmatch(part) for part in name.parts
    )


def _too_large(path: Path) -> Exception:
    return LevelError.about(path, f"it is over {MOST_MEGABYTES} MB when unpacked, which is the limit for a pack")
