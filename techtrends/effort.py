"""Places where long work lets whoever runs it pause it or stop it.

Nothing happens at them unless an overseer is set, as the web server does for each request.
None may stand inside a lock or a `cached_property`, which other threads would wait on.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Protocol


class Overseer(Protocol):
    def check(self, costly: bool) -> None:
        """Told whether the work ahead is known to be costly. It may block, or raise."""

    def waiting(self) -> AbstractContextManager[None]: ...


_overseer: ContextVar[Overseer | None] = ContextVar("overseer", default=None)


def checkpoint(costly: bool = False) -> None:
    if overseer := _overseer.get():
        overseer.check(costly)


def waiting() -> AbstractContextManager[None]:
    """Around a wait for another site, during which other work may have this one's turn."""
    return overseer.waiting() if (overseer := _overseer.get()) else nullcontext()


@contextmanager
def overseen(overseer: Overseer) -> Iterator[None]:
    token = _overseer.set(overseer)
    try:
        yield
    finally:
        _overseer.reset(token)
