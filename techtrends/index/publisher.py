"""Changing the folder of snapshots. One appears by a rename, whole, and leaves by another."""

import logging
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from techtrends.files import flush
from techtrends.index.columns import Columns
from techtrends.index.inspection import Inspector, Stamp
from techtrends.index.manifest import POSTS, DamagedSnapshot, Manifest

log = logging.getLogger(__name__)

_NAME = re.compile(r"\d{8}-[0-9a-f]{8}")
# Recent snapshots stay so that paging can go on in the one where it began.
_KEPT = 5
# As the end of a name, it puts a spare copy just behind its original.
_COPY = "00000000"


def names_in(folder: Path) -> list[str]:
    """The published snapshots, newest first."""
    try:
        return sorted(filter(_NAME.fullmatch, os.listdir(folder)), reverse=True)
    except FileNotFoundError:
        return []


def next_name(names: list[str]) -> str:
    """The random part keeps a rebuilt data folder from meeting its old cached replies."""
    number = int(max(names, default="0")[:8]) + 1
    return f"{number:08}-{secrets.token_hex(4)}"


def receipt_of(folder: Path) -> Path:
    """Proof that something was published, which outlasts the loss of the whole folder."""
    return folder.with_name(".published")


def flush_tree(folder: Path) -> None:
    for path in [*folder.rglob("*"), folder]:
        flush(path)


class Publisher:
    """The caller holds the build lock."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._draft = folder, folder / "draft"
        self._seen: set[Stamp] = set()

    def newest_sound(self) -> tuple[Path, Manifest] | None:
        for name in names_in(self._folder):
            try:
                return self._folder / name, Inspector(self._folder / name, self._seen).study()
            except (DamagedSnapshot, OSError) as error:
                log.warning("Snapshot %s can't be used: %s", name, error)
        return None

    @contextmanager
    def publishing(self) -> Iterator[Path]:
        """A folder to fill, which is published on success."""
        with self._drafting(next_name(names_in(self._folder))):
            yield self._draft
        receipt_of(self._folder).touch()

    @contextmanager
    def scratch(self, owner: str) -> Iterator[Path]:
        """A folder that may be filled without the lock. It is deleted afterwards."""
        folder = self._folder / f"draft-{owner}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def publish(self, scratch: Path) -> None:
        with self.publishing() as draft:
            scratch.replace(draft)

    def clear_drafts(self) -> None:
        """Those that killed runs left. No build may be under way."""
        for folder in self._folder.glob("draft-*"):
            shutil.rmtree(folder, ignore_errors=True)

    def prune(self, keep: int = _KEPT) -> None:
        """Keep the newest few, and a spare that shares no file with the newest.

        One that holds words of a post which the newest is rid of goes too, whatever its age.
        """
        if not (names := names_in(self._folder)):
            return
        newest, *older = (self._folder / name for name in names)
        traces, files = _traces(newest), _inodes(newest)
        fit = [folder for folder in older if _is_fit(folder, traces, self._seen)]
        spare = [folder for folder in fit if files.isdisjoint(_inodes(folder))][: keep > 1]
        for folder in older:
            if folder not in fit[: keep - 1] + spare:
                self._discard(folder)
        if keep > 1 and not spare and fit != older:
            self._copy(newest)

    def _copy(self, original: Path) -> None:
        try:
            with self._drafting(f"{original.name[:8]}-{_COPY}"):
                shutil.copytree(original, self._draft, dirs_exist_ok=True)
        except OSError as error:
            log.warning("No spare snapshot could be made: %s", error)

    @contextmanager
    def _drafting(self, name: str) -> Iterator[None]:
        shutil.rmtree(self._draft, ignore_errors=True)
        self._draft.mkdir(parents=True)
        try:
            yield
            flush_tree(self._draft)
            self._draft.rename(self._folder / name)
            flush(self._folder)
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)

    def _discard(self, folder: Path) -> None:
        shutil.rmtree(self._draft, ignore_errors=True)
        shutil.rmtree(folder.rename(self._draft), ignore_errors=True)


def _traces(folder: Path) -> np.ndarray:
    """By id, the posts whose words are in the files. An update only strikes a removed one out."""
    columns = Columns.load(folder / POSTS, Manifest.load(folder).shelves[POSTS].next_id)
    return (columns.source >= 0) | (columns.time > 0)


def _is_fit(folder: Path, allowed: np.ndarray, seen: set[Stamp]) -> bool:
    try:
        Inspector(folder, seen).glance()
        traces = _traces(folder)
    except (DamagedSnapshot, OSError, ValueError):
        return False
    return len(traces) <= len(allowed) and not np.any(traces & ~allowed[: len(traces)])


def _inodes(folder: Path) -> set[int]:
    return {path.stat().st_ino for path in folder.rglob("*")}
