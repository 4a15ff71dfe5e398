"""Keeping addresses out of other libraries' logs, whatever level those are set to."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LIBRARIES = {"apprise", "urllib3", "requests_oauthlib", "oauthlib"}
_withheld: ContextVar[list[logging.LogRecord] | None] = ContextVar("withheld", default=None)


def _withhold(record: logging.LogRecord) -> bool:
    if (records := _withheld.get()) is not None:
        records.append(record)
    return records is None


@contextmanager
def logs_withheld() -> Iterator[list[logging.LogRecord]]:
    """What the libraries log in this thread goes to the list, and to no handler."""
    # A logger's filter does not see its children's records, so each needs its own.
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] in _LIBRARIES:
            logging.getLogger(name).addFilter(_withhold)
    records: list[logging.LogRecord] = []
    token = _withheld.set(records)
    try:
        yield records
    finally:
        _withheld.reset(token)
