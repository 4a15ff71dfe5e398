"""Places where long work lets whoever runs it pause it or stop it.

Nothing happens at them unless a supervisor is set, as the web server does for each request.
None may stand inside a lock or a `cached_property`, which other threads would wait on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Told whether the work ahead is known to be costly. It may block, or raise.
Supervisor = Callable[[bool], None]

_supervisor: ContextVar[Supervisor | None] = ContextVar("supervisor", default=None)


def checkpoint(costly: bool = False) -> None:
    if supervisor := _supervisor.get():
        supervisor(costly)


@contextmanager
def supervised(supervisor: Supervisor) -> Iterator[None]:
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)
