"""How this machine's clock compares with those of the servers that it asks."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from statistics import median_low


class ServerClocks:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._leads: dict[str, float] = {}

    def note(self, host: str, headers: Mapping[str, str]) -> None:
        with suppress(ValueError, OverflowError):
            if date := parsedate_tz(headers.get("Date", "")):
                self._leads[host] = mktime_tz(date) - time.time()

    def lead(self) -> float | None:
        """The seconds by which most servers are ahead of this machine; None if none has said."""
        leads = list(self._leads.values())
        return median_low(leads) if leads else None

    def forget(self) -> None:
        self._leads.clear()
