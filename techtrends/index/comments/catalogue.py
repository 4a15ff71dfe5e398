"""The list of parts that make up the shelf at one moment, and the folder that keeps both."""

import shutil
import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path

import orjson

from techtrends.files import flush, replace_whole
from techtrends.index.publisher import names_in, next_name
from techtrends.model import Period

# Raise this when a part's files change meaning; every part is then written again.
FORMAT = 1
ALL_TIME = (-(2**62), 2**62)
# Recent catalogues stay so that paging can go on in the one where it began.
_KEPT = 5
_CONFIRM_SECONDS = 3600


@dataclass(frozen=True)
class PartRecord:
    """A part owns the comments of a range of ids within a range of time. No two parts share one."""

    # The first is excluded from the ids, and the last from the times.
    ids: tuple[int, int]
    times: tuple[int, int]
    # The first and last day of its comments, and their number. Estimates until it is written.
    days: tuple[int, int]
    size: int
    # Its folder's name, empty until it is written, and the checksum of its list of contents.
    name: str = ""
    checksum: int = 0
    # The highest id and the last entry of the change log that it has taken in.
    reached: int = 0
    revision: int = 0
    # The name of the rules and models that its comments were read with.
    recipe: str = ""
    segments: int = 0
    # Since when its files hold words that are gone, and whether the operator removed them.
    erased: int | None = None
    has_removals: bool = False

    @property
    def place(self) -> tuple[int, int]:
        """The same in all of a part's versions."""
        return self.ids[0], self.times[0]


@dataclass
class Catalogue:
    published: int = 0
    parts: list[PartRecord] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    # What comments are read with now. Parts with another recipe serve until they are rewritten.
    recipe: str = ""
    # The source's id of the newest comment, which tells this store from one put in its place.
    witness: str = ""

    @property
    def newest_id(self) -> int:
        return max((part.ids[1] for part in self.parts), default=0)


class Depot:
    """A shelf's folder. Whoever publishes holds the shelf's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parts, self.drafts = folder / "parts", folder / "drafts"
        self._catalogues = folder / "catalogues"
        # Proof that something was published, which outlasts the loss of the folder.
        self.receipt = folder.with_suffix(".published")

    def names(self) -> list[str]:
        """Of the catalogues, newest first."""
        return names_in(self._catalogues)

    def load(self, name: str) -> Catalogue | None:
        """None if it is gone, damaged or another release's."""
        try:
            checksum, _, content = (self._catalogues / name).read_bytes().partition(b"\n")
        except FileNotFoundError:
            return None
        if checksum != _checksum_of(content):
            return None
        fields = orjson.loads(content)
        parts = [
            PartRecord(**part | {pair: tuple(part[pair]) for pair in ("ids", "times", "days")})
            for part in fields["parts"]
        ]
        periods = [Period(*period) for period in fields["periods"]]
        return Catalogue(**fields | {"parts": parts, "periods": periods})

    def newest(self) -> Catalogue | None:
        return next(filter(None, map(self.load, self.names())), None)

    def publish(self, catalogue: Catalogue, alone: bool = False) -> None:
        """`alone` drops the earlier catalogues, and with them the parts that only they name."""
        for folder in (self.parts, self._catalogues):
            folder.mkdir(parents=True, exist_ok=True)
        flush(self.parts)
        older, content = self.names(), orjson.dumps(catalogue, default=list)
        name = next_name(older)
        replace_whole(self._catalogues / name, _checksum_of(content) + b"\n" + content)
        flush(self._catalogues)
        self.receipt.touch()
        self._keep([name] if alone else [name, *older[: _KEPT - 1]])

    def renew(self, old: Catalogue, new: Catalogue, now: int, alone: bool) -> None:
        """Publish what has changed. What has not is published now and then, to show it is fresh."""
        if new != old or not -_CONFIRM_SECONDS < now - old.published < _CONFIRM_SECONDS:
            self.publish(replace(new, published=now), alone)
        else:
            self.sweep()

    def sweep(self) -> None:
        """Delete what a killed run left behind."""
        self._keep(self.names()[:_KEPT])

    def _keep(self, names: list[str]) -> None:
        for file in self._catalogues.glob("*"):
            if file.name not in names:
                file.unlink()
        named = {part.name for kept in filter(None, map(self.load, names)) for part in kept.parts}
        for folder in self.parts.glob("*"):
            if folder.name not in named:
                shutil.rmtree(folder, ignore_errors=True)


def depot_in(snapshots: Path) -> Depot:
    return Depot(snapshots / "comments")


def _checksum_of(content: bytes) -> bytes:
    return f"{FORMAT} {zlib.crc32(content):08x}".encode()
