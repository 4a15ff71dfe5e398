"""A backup's file: a tar.gz that begins with the main database, under a label of what it holds."""

import os
import shutil
import sqlite3
import tarfile
import tempfile
import time
import zlib
from collections.abc import Mapping
from gzip import BadGzipFile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import orjson
from rich.filesize import decimal

from techtrends.errors import InvalidInput, Unavailable
from techtrends.files import private
from techtrends.store.inventory import Inventory
from techtrends.workspace import DATABASES

MAIN, ACTIVITY = DATABASES["main"], DATABASES["activity"]
# The folder of the archive that holds the operator's list of topics.
TOPICS = "topics"
_UNREADABLE = (tarfile.TarError, EOFError, zlib.error, BadGzipFile)
_LEVEL, _CHUNK, _SAMPLES = 1, 2**16, 64


class Label(NamedTuple):
    # Its place among a folder's backups, which no clock can upset.
    number: int = 0
    inventory: Inventory | None = None


def stamp(later: int = 0) -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime(time.time() + later))


def require_room(folder: Path, size: int, what: str) -> None:
    """Filling the disk would fail only minutes later, and stop every other writer meanwhile."""
    if size > (free := shutil.disk_usage(folder).free):
        raise Unavailable(
            f"There is no room for {what}: it takes {decimal(size)}, and the disk of"
            f" {folder.parent} has {decimal(free)} left. Nothing was changed."
        )


def _packed_size(path: Path) -> int:
    """An estimate, since pages shrink to a fraction and comments hardly at all."""
    size = path.stat().st_size
    with path.open("rb") as file:
        starts = range(0, size, max(_CHUNK, size // _SAMPLES))
        sample = b"".join(os.pread(file.fileno(), _CHUNK, start) for start in starts)
    return size and size * len(zlib.compress(sample, _LEVEL)) // len(sample)


def pack(path: Path, files: Mapping[str, Path], label: Label) -> None:
    files = {name: source for name, source in files.items() if source.is_file()}
    require_room(path.parent, sum(map(_packed_size, files.values())), "the archive")
    # Of a tar's headers, this is the one that every reader passes over in silence.
    headers = {"comment": orjson.dumps(tuple(label)).decode()}
    with open(path, "wb", opener=private) as file:
        with tarfile.open(
            fileobj=file, mode="w:gz", compresslevel=_LEVEL, dereference=True, pax_headers=headers
        ) as archive:
            for name, source in files.items():
                archive.add(source, name)
        file.flush()
        os.fsync(file.fileno())


def label_of(path: Path) -> Label | None:
    """None if it is no backup. Those of the first release have a blank one."""
    try:
        with tarfile.open(path, "r:gz") as archive:
            first, written = archive.next(), archive.pax_headers.get("comment")
    except _UNREADABLE:
        return None
    if first is None or first.name != MAIN:
        return None
    if written is None:
        return Label()
    number, inventory = orjson.loads(written)
    return Label(number, Inventory(**inventory))


def inventory_of(path: Path, scratch: Path) -> Inventory | None:
    """None if it can't be read. One with a blank label is unpacked and counted."""
    if (label := label_of(path)) and label.inventory:
        return label.inventory
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        try:
            unpack(path, Path(folder))
            return Inventory.of(Path(folder, MAIN), Path(folder, ACTIVITY))
        except (InvalidInput, sqlite3.DatabaseError):
            return None


def unpack(source: Path, folder: Path) -> None:
    if label_of(source) is None:
        raise InvalidInput(f"{source} is no TechTrends backup.")
    try:
        with tarfile.open(source, "r:gz") as archive:
            # tarfile's own filter needs Python 3.11.4, and Debian 12 has 3.11.2.
            for member in archive:
                target = folder / member.name
                if not (member.isfile() and target.resolve().is_relative_to(folder.resolve())):
                    raise InvalidInput(f"{source} is no TechTrends backup.")
                require_room(folder, member.size, f"the backup's {member.name}")
                target.parent.mkdir(parents=True, exist_ok=True)
                with open(target, "wb", opener=private) as file:
                    shutil.copyfileobj(archive.extractfile(member) or BytesIO(), file)
            # gzip checks its sum only at the very end.
            while archive.fileobj.read(2**20):
                pass
    except _UNREADABLE as error:
        raise InvalidInput(f"{source} is damaged: {error}") from error
