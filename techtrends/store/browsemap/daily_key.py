"""The secret with which today's addresses are hashed.

It is a file of its own, so that no backup, journal or free page of a database keeps an old one.
"""

import secrets
from pathlib import Path

from filelock import FileLock

from techtrends.errors import Unavailable
from techtrends.files import private

_KEY_BYTES = 32


class DailyKey:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "activity.key"

    def on(self, day: int) -> tuple[int, bytes]:
        """The key and its day. A request that straddles midnight gets the new day's."""
        held = self._read()
        if held is None or held[0] not in (day, day + 1):
            with self._turn():
                held = self._read()
                if held is None or held[0] not in (day, day + 1):
                    held = day, secrets.token_bytes(_KEY_BYTES)
                    self._write(*held)
        return held

    def discard_stale(self, day: int) -> None:
        """An earlier day's, or one that a wrong clock dated in the future."""
        if self._path.exists():
            with self._turn():
                held = self._read()
                if held is None or held[0] not in (day, day + 1):
                    self._path.unlink(missing_ok=True)

    def _read(self) -> tuple[int, bytes] | None:
        try:
            content = self._path.read_bytes()
        except FileNotFoundError:
            return None
        # A file of another length is being written, or was cut short by a crash.
        return (
            (int.from_bytes(content[:4]), content[4:]) if len(content) == 4 + _KEY_BYTES else None
        )

    def _write(self, day: int, key: bytes) -> None:
        try:
            with open(self._path, "wb", opener=private) as file:
                file.write(day.to_bytes(4) + key)
        except OSError as error:
            raise Unavailable(f"Activity cannot be recorded: {error.strerror}.") from error

    def _turn(self) -> FileLock:
        return FileLock(f"{self._path}.lock", mode=0o600)
