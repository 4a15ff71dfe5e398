"""Turn-taking at each host, shared through small files by every process of an installation."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from techtrends.crawler.failures import HostBusy
from techtrends.crawler.http import Reply

_POLL_SECONDS = 0.1
# What a host that says "too many requests", but not for how long, is given.
_DEFAULT_PAUSE_SECONDS = 60
_FORGET_SECONDS = 86400


@dataclass
class Turn:
    # How long the host is left alone once this turn ends.
    rest: float

    def heed(self, reply: Reply) -> None:
        asked = reply.retry_after(time.time())
        if asked is None and reply.status == 429:
            asked = _DEFAULT_PAUSE_SECONDS
        self.rest = max(self.rest, asked or 0)


class Hosts:
    """Files are named by a hash, so the folder is no record of what was read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def turn(self, host: str, rest: float, patience: float = 0) -> Iterator[Turn]:
        """The sole right to ask `host`. Raises HostBusy if that is over `patience` seconds away."""
        lock = FileLock(self._path(host, "lock"))
        give_up = time.time() + patience
        while (resume_at := self._try(host, lock)) is not None:
            if resume_at > give_up:
                raise HostBusy(host, resume_at)
            time.sleep(max(0, resume_at - time.time()))
        turn = Turn(rest)
        try:
            yield turn
        finally:
            try:
                self.pause(host, turn.rest)
            finally:
                lock.release()

    def resume_at(self, host: str) -> float:
        return _time_in(self._path(host, "resume"))

    def pause(self, host: str, seconds: float) -> None:
        if seconds > 0:
            # Of one width, so that two threads' writes cannot mix.
            self._path(host, "resume").write_text(f"{time.time() + seconds + 0.001:.3f}")

    def forget_idle(self) -> None:
        long_ago = time.time() - _FORGET_SECONDS
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                if max(path.stat().st_mtime, _time_in(path.with_suffix(".resume"))) < long_ago:
                    path.unlink()

    def _try(self, host: str, lock: FileLock) -> float | None:
        """None with the lock taken, or else the time at which to try again."""
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return time.time() + _POLL_SECONDS
        resume_at = self.resume_at(host)
        if resume_at <= time.time():
            return None
        lock.release()
        return resume_at

    def _path(self, host: str, kind: str) -> Path:
        return self._folder / f"{hashlib.blake2b(host.encode(), digest_size=10).hexdigest()}.{kind}"


def _time_in(path: Path) -> float:
    try:
        return float(path.read_text() or 0)
    except FileNotFoundError:
        return 0
