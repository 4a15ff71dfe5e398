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

from techtrends.errors import InvalidInput
from techtrends.files import private
from techtrends.store.inventory import Inventory
from techtrends.workspace import DATABASES

MAIN, ACTIVITY = DATABASES["main"], DATABASES["activity"]
# The folder of the archive that holds the operator's list of topics.
TOPICS = "topics"
_UNREADABLE = (tarfile.TarError, EOFError, zlib.error, BadGzipFile)


class Label(NamedTuple):
    # Its place among a folder's backups, which no clock can upset.
    number: int = 0
    inventory: Inventory | None = None


def stamp(later: int = 0) -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime(time.time() + later))


def pack(path: Path, files: Mapping[str, Path], label: Label) -> None:
    # Of a tar's headers, this is the one that every reader passes over in silence.
    headers = {"comment": orjson.dumps(tuple(label)).decode()}
    with open(path, "wb", opener=private) as file:
        with tarfile.open(
            fileobj=file, mode="w:gz", compresslevel=1, dereference=True, pax_headers=headers
        ) as archive:
            for name, source in files.items():
                if source.is_file():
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
                target.parent.mkdir(parents=True, exist_ok=True)
                with open(target, "wb", opener=private) as file:
                    shutil.copyfileobj(archive.extractfile(member) or BytesIO(), file)
            # gzip checks its sum only at the very end.
            while archive.fileobj.read(2**20):
                pass
    except _UNREADABLE as error:
        raise InvalidInput(f"{source} is damaged: {error}") from error
