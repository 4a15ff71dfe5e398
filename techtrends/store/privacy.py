"""Keeping a data folder, with its passwords and readers' history, from other local users."""

import os
import stat
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

_OURS = (
    *("techtrends.db*", "techtrends.toml*", "activity.db*", "activity.key*", "activity.erased"),
    *("holdings.json*", "removals.json*", "topics.last-good*", "requests.bin", ".published"),
    *("snapshots", "hosts", "locks", "replaced-????????-??????-*", "restoring-techtrends-*"),
    *("downloads", "DEMO"),
)
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def is_data_folder(folder: Path) -> bool:
    """An empty one is about to be."""
    entries = list(folder.iterdir())
    return not entries or any(map(_is_ours, entries))


def _is_ours(path: Path) -> bool:
    return any(fnmatch(path.name, name) for name in _OURS)


def make_private(data: Path, database: Path) -> None:
    """Close what is ours to group and others, and the folder itself unless it is a shared one.

    What belongs to another user than the database does is left alone, because the database's
    user may need those rights: root often writes the settings of a service.
    """
    with suppress(OSError):
        owner = database.stat().st_uid if database.exists() else os.geteuid()
        entries = list(data.iterdir())
        ours = list(filter(_is_ours, entries))
        for path in ours:
            if _close(path, owner) and path.is_dir():
                for inner in path.rglob("*"):
                    _close(inner, owner)
        if not _is_shared(data, set(entries) - set(ours)):
            _close(data.resolve(), owner)


def _is_shared(data: Path, others: set[Path]) -> bool:
    """A home, a place like /tmp, or a folder with more in it than lists of topics."""
    is_home = data.resolve() == Path("~").expanduser().resolve()
    is_public = bool(data.stat().st_mode & stat.S_ISVTX)
    return is_home or is_public or any(path.suffix != ".toml" for path in others)


def _close(path: Path, owner: int) -> bool:
    """Whether it was open."""
    with suppress(OSError):
        facts = path.lstat()
        if facts.st_mode & _OTHERS and facts.st_uid == owner and not path.is_symlink():
            path.chmod(stat.S_IMODE(facts.st_mode) & ~_OTHERS)
            return True
    return False
