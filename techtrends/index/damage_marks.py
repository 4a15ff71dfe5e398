"""A mark left in a damaged folder, so that every other process knows without reading it all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MARK = ".damaged"
_FILE_FAULTS = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EIO)


def is_marked(folder: Path) -> bool:
    return os.path.exists(f"{folder}/{_MARK}")


@contextmanager
def marking_damage(folder: Path, damage: type[Exception]) -> Iterator[None]:
    """An OSError becomes `damage`, unless the fault is not the folder's."""
    try:
        try:
            yield
        except OSError as error:
            if error.errno not in _FILE_FAULTS:
                raise
            raise damage(str(error)) from error
    except damage:
        with suppress(OSError):
            (folder / _MARK).touch()
        raise
