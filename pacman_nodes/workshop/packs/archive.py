"""Reading a zip that came from somebody else, and the temporary folder in which it is unpacked."""

from __future__ import annotations

import atexit
import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from pacman_nodes.files.problems import LevelError, brief
from pacman_nodes.files.text import reason
from pacman_nodes.maze.source import confine_to

MOST_MEGABYTES = 32  # unpacked
MOST_FILES = 2000
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_MOST_ZIP_BYTES = 8 * _MOST_BYTES  # Litter such as a .git folder may be far larger than the levels.
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_CODE_PAGES = [f"cp{page}" for page in (437, 850, 852, 857, 866, 737, 775, 862, 720, 874, 932, 936, 949, 950, 1258)]
_MOST_NAMES_TRIED = 12
_LITTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9]) *(\..*)?", re.IGNORECASE)
_PREFIX = "pacman-nodes-packs-"
_LOCK = "in-use"  # The folder's process holds it, so the system frees it when that ends.
_LOCKED = "ready"  # Until this is there, the folder is too new to have its lock.
_unpacked: dict[str, Path] = {}  # by digest


def read_archive(path: Path) -> dict[PurePosixPath, bytes]:
    """Return each file by its path, less a file manager's litter and a folder that holds all the rest."""
    try:
        if path.stat().st_size > _MOST_ZIP_BYTES:
            raise _too_large(path)
        with zipfile.ZipFile(path) as archive:
            files = _read_files(archive, path, _CODE_PAGES[0])
            if (code_page := _code_page_of(archive, files)) != _CODE_PAGES[0]:
                files = _read_files(archive, path, code_page)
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


def _read_files(archive: zipfile.ZipFile, path: Path, code_page: str) -> dict[PurePosixPath, bytes]:
    """All is checked from the zip's index, before anything is unpacked."""
    names = ((member, _name_of(member, code_page)) for member in archive.infolist())
    listed = {member: written for member, written in names if not _is_litter(written)}
    if len(listed) > MOST_FILES:
        raise LevelError.about(path, f"it holds {len(listed)} files; the limit for a pack is {MOST_FILES}")
    if sum(member.file_size for member in listed) > _MOST_BYTES:
        raise _too_large(path)
    members: dict[PurePosixPath, zipfile.ZipInfo] = {}
    folded: set[str] = set()
    for member, written in listed.items():
        name = PurePosixPath(written)
        if _leaves_the_pack(name) or stat.S_ISLNK(member.external_attr >> 16):
            raise LevelError.about(
                path, f"{brief(written)} would lead out of the pack's folder, so the pack is refused"
            )
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise LevelError.about(path, "it has a password; zip it again without one")
        # The other methods unpack all at once, however much more that is than the index says.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LevelError.about(path, f"{brief(written)} is compressed in an unusual way; make an ordinary zip")
        if str(name).casefold() in folded:
            raise LevelError.about(path, f"it holds {brief(written)} twice, perhaps in other capitals; keep one")
        folded.add(str(name).casefold())
        members[name] = member
    return {name: _read(archive, member) for name, member in members.items()}


def _is_litter(written: str) -> bool:
    """Tell whether an entry is a folder, or something that tools leave in one. Such an entry is never unpacked."""
    parts = PurePosixPath(written).parts
    return all(part.strip(". ") for part in parts) and (
        written.endswith("/") or not parts or any(map(_LITTER.fullmatch, parts))
    )


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # with a size, so that an index that lies cannot fill the memory


def _name_of(member: zipfile.ZipInfo, code_page: str) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            data = member.orig_filename.encode("cp437")
            name = data.decode(code_page, "replace")
            name = data.decode()  # macOS and Linux write UTF-8 without saying so.
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _code_page_of(archive: zipfile.ZipFile, files: dict[PurePosixPath, bytes]) -> str:
    """Explorer spells names in its computer's code page and does not say which, but the levels spell them too."""
    accented = [member for member in archive.infolist() if not member.filename.isascii()][:_MOST_NAMES_TRIED]
    mentions = b"".join(data for name, data in files.items() if accented and name.suffix in (".py", ".yaml", ".yml"))

    def names_mentioned(code_page: str) -> int:
        stems = (PurePosixPath(_name_of(member, code_page)).stem for member in accented)
        return sum(not stem.isascii() and stem.encode() in mentions for stem in stems)

    return max(_CODE_PAGES, key=names_mentioned)


def _leaves_the_pack(name: PurePosixPath) -> bool:
    """Tell whether a name leads out of the pack on any system.

    Windows drops the dots and spaces at the end of a name, and has drives and devices.
    """
    return name.is_absolute() or any(
        not part.strip(". ") or ":" in part or _WINDOWS_DEVICE.fullmatch(part) for part in name.parts
    )


def _too_large(path: Path) -> Exception:
    return LevelError.about(path, f"it is over {MOST_MEGABYTES} MB when unpacked, which is the limit for a pack")


def unpack(files: Mapping[PurePosixPath, bytes], digest: str, path: Path) -> Path:
    """The folder stays until the program ends, since an error in play is placed by reading the level's file."""
    if digest in _unpacked:
        return _unpacked[digest]
    try:
        folder = Path(tempfile.mkdtemp(dir=_own_folder()))
    except OSError as cause:
        raise LevelError.about(path, f"cannot unpack it: {reason(cause)}") from None
    confine_to(folder)
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        except (OSError, ValueError) as cause:
            raise LevelError.about(path, f"cannot unpack {name}: {reason(cause)}") from None
    _unpacked[digest] = folder
    return folder


def remove_abandoned_folders() -> None:
    from filelock import FileLock  # It is slow to import.

    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is in use, or somebody else's.
            if not folder.is_symlink() and (folder / _LOCKED).exists():
                FileLock(folder / _LOCK).acquire(timeout=0).lock.release()
                shutil.rmtree(folder, ignore_errors=True)


@cache
def _own_folder() -> Path:
    from filelock import FileLock

    remove_abandoned_folders()
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    lock = FileLock(folder / _LOCK, thread_local=False)
    lock.acquire()
    (folder / _LOCKED).touch()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(lock.release)
    return folder
