"""Turn-taking at each host, shared through small files by every process of an installation."""

import hashlib
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from techtrends.crawler.failures import HostBusy, Pause
from techtrends.crawler.http import HttpReply

_POLL_SECONDS = 0.1
# What a host that says "too many requests", but not for how long, is given.
_DEFAULT_PAUSE_SECONDS = 60
_FORGET_SECONDS = 86400
# A pause that begins further ahead than this was set by a clock that has since been put back.
_CLOCK_SLACK_SECONDS = 60


@dataclass
class Turn:
    """For how long the host is left alone once this turn ends, by cause."""

    rest: float
    crawl_delay: float = 0
    asked: float = 0

    def heed(self, reply: HttpReply) -> None:
        asked = reply.retry_after(time.time()) if reply.status >= 300 else None
        if asked is None and reply.status == 429:
            asked = _DEFAULT_PAUSE_SECONDS
        self.asked = asked or 0


class Hosts:
    """Files are named by a hash, so the folder is no record of what was read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def turn(
        self, host: str, rest: float, patience: float = 0, heeding: Collection[Pause] = tuple(Pause)
    ) -> Iterator[Turn]:
        """The sole right to ask `host`. Raises HostBusy if that is over `patience` seconds away."""
        lock = FileLock(self._path(host, "lock"))
        give_up = time.monotonic() + patience
        while busy := self._try(host, lock, heeding):
            wait = max(0, busy.resume_at - time.time())
            if time.monotonic() + wait > give_up:
                raise busy
            time.sleep(wait)
        turn = Turn(rest)
        try:
            yield turn
        finally:
            try:
                self.pause(host, turn.rest, Pause.TURN)
                self.pause(host, turn.crawl_delay, Pause.CRAWL_DELAY)
                self.pause(host, turn.asked, Pause.RATE_LIMIT)
            finally:
                lock.release()

    def resume_at(self, host: str, heeding: Collection[Pause] = tuple(Pause)) -> float:
        return max(_end_of_pause(self._path(host, cause)) for cause in heeding)

    def pause(self, host: str, seconds: float, cause: Pause = Pause.RATE_LIMIT) -> None:
        if seconds > 0:
            now = time.time()
            # Of one width, so that two threads' writes cannot mix.
            self._path(host, cause).write_text(f"{now:16.3f} {now + seconds + 0.001:16.3f}")

    def forget_idle(self) -> None:
        now = time.time()
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                is_idle = abs(now - path.stat().st_mtime) > _FORGET_SECONDS
                ends = (_end_of_pause(path.with_suffix(f".{cause}")) for cause in Pause)
                if is_idle and max(ends) < now - _FORGET_SECONDS:
                    path.unlink()

    def _try(self, host: str, lock: FileLock, heeding: Collection[Pause]) -> HostBusy | None:
        """None with the lock taken, or else why not, and until when."""
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return HostBusy(host, time.time() + _POLL_SECONDS, Pause.TURN)
        resume_at, cause = max((_end_of_pause(self._path(host, one)), one) for one in heeding)
        if resume_at <= time.time():
            return None
        lock.release()
        return HostBusy(host, resume_at, cause)

    def _path(self, host: str, kind: str) -> Path:
        return self._folder / f"{hashlib.blake2b(host.encode(), digest_size=10).hexdigest()}.{kind}"


def _end_of_pause(path: Path) -> float:
    try:
        start, end = map(float, path.read_text().split())
    except (FileNotFoundError, ValueError):
        return 0
    return end if start <= time.time() + _CLOCK_SLACK_SECONDS else 0
