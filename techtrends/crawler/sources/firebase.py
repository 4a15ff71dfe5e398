"""Hacker News's official API, which gives one item for each request."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from techtrends.crawler.api import Api
from techtrends.crawler.failures import FetchError

# In how many rounds an item that is null is asked for.
ATTEMPTS = 5
_LIST_SIZE = 500
_CONNECTIONS = 8
_FAILURES_BEFORE_STOPPING = 8


class Items(NamedTuple):
    """A few failing items count as null. Many are an outage, which leaves them out of `read`."""

    read: dict[str, Any]
    failure: FetchError | None
    is_outage: bool

    @property
    def records(self) -> dict[str, dict[str, Any]]:
        """Those that are not null."""
        return {item_id: item for item_id, item in self.read.items() if isinstance(item, dict)}

    @property
    def warning(self) -> str | None:
        return f"an item could not be read: {self.failure}" if self.failure else None

    def raise_outage(self) -> None:
        if self.failure and self.is_outage:
            raise self.failure


class Firebase:
    def __init__(self, api: Api, address: str) -> None:
        self._api, self._address = api, address

    def stories(self, name: str) -> list[str]:
        ids = self._api.json(f"{self._address}/{name}stories.json", shape=list)
        return [str(item_id) for item_id in ids[:_LIST_SIZE] if type(item_id) is int]

    def highest_id(self) -> int:
        return int(self._api.json(f"{self._address}/maxitem.json", shape=int))

    def items(self, ids: Iterable[str], at_hand: Items | None = None) -> Items:
        """Those that are `at_hand` are not asked for again."""
        # An imported id may be any text, and must not become a path.
        wanted = dict.fromkeys(item_id for item_id in ids if item_id.isdecimal())
        items = dict(at_hand.read) if at_hand else {}
        failures: dict[str, FetchError] = {}

        def read(item_id: str) -> None:
            if item_id not in items and len(failures) < _FAILURES_BEFORE_STOPPING:
                try:
                    items[item_id] = self._api.json(f"{self._address}/item/{item_id}.json")
                except FetchError as error:
                    failures[item_id] = error

        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            list(pool.map(read, wanted))
        is_outage = len(failures) >= _FAILURES_BEFORE_STOPPING
        if not is_outage:
            items |= dict.fromkeys(failures)
        in_order = {item_id: items[item_id] for item_id in wanted if item_id in items}
        return Items(in_order, next(iter(failures.values()), None), is_outage)
