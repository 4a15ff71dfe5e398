"""All of Hacker News from the Parquet dump on the hub, one month's file at a time.

What it gives is marked as searched, so the backfill that follows asks Algolia only for the rest:
the time since the dump's end, months that were missing or damaged, and counts that are frozen.
"""

import csv
import os
import shutil
from calendar import timegm
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from techtrends.batches import batched
from techtrends.crawler import disk
from techtrends.crawler.downloads import download
from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.sources.base import Batch, Context
from techtrends.crawler.sources.hackernews import SEARCHED_COMMENTS, SEARCHED_POSTS
from techtrends.crawler.sources.live_comments import EDITING_SECONDS
from techtrends.errors import InvalidInput
from techtrends.formats.reading import read_items
from techtrends.formats.records import BadRow, Skip
from techtrends.formats.sites.hackernews import FROZEN
from techtrends.model import Comment, Observation, Period
from techtrends.settings.root import Settings
from techtrends.timespans import Span, missing

_HUB = "https://huggingface.co"
_DATA_SET = "datasets/open-index/hacker-news/resolve/main"
_POSTS_AMONG_ITEMS = 1 / 8
# Other writers wait while a batch is saved.
_BATCH_ROWS = 10_000


class Month(NamedTuple):
    year: int
    month: int
    items: int
    size: int

    @property
    def name(self) -> str:
        return f"{self.year}-{self.month:02}"

    @property
    def span(self) -> Span:
        following = (self.year + self.month // 12, self.month % 12 + 1)
        return timegm((self.year, self.month, 1, 0, 0, 0)), timegm((*following, 1, 0, 0, 0))


class Dump:
    """Use it under the backfill's lock, since it clears away what a killed run left behind."""

    def __init__(self, context: Context, settings: Settings, start: int, end: int) -> None:
        self._context, self._settings = context, settings
        self._with_comments = settings.sources.hackernews.comment_years > 0
        hub = settings.sources.hackernews.hub or os.environ.get("HF_ENDPOINT") or _HUB
        self._root = f"{hub.rstrip('/')}/{_DATA_SET}"
        # For each month that was read, how many items it had: the last may have grown since.
        self._key = "dump.comments" if self._with_comments else "dump.posts"
        listed, done = self._listed(), context.recall(self._key, {})
        self._last = listed[0]
        # Those that are left to read, newest first.
        self.months = [
            month
            for month in listed
            if start < month.span[1] and month.span[0] < end and done.get(month.name) != month.items
        ]

    def batches(self, advance: Callable[[int], None]) -> Iterator[Batch]:
        for position, month in enumerate(self.months):
            self._require_room(self.months[position:])
            path = f"data/{month.year}/{month.name}.parquet"
            try:
                with self._downloaded(path, month.size) as file:
                    yield from self._read(month, file, advance)
            except InvalidInput:
                yield Batch(warning=f"the dump's {month.name} is damaged, and is left to Algolia")
            except FetchError as error:
                if error.status != 404:
                    raise
                yield Batch(warning=f"the dump's {month.name} is missing, and is left to Algolia")

    def _listed(self) -> list[Month]:
        with self._downloaded("stats.csv") as file:
            rows = csv.DictReader(file.read_text("utf-8-sig", "replace").splitlines())
        try:
            columns = ("year", "month", "count", "size_bytes")
            months = sorted({Month(*(int(row[name]) for name in columns)) for row in rows})
            if months and all(month.span for month in months):
                return months[::-1]
        except (KeyError, TypeError, ValueError, csv.Error):
            pass
        raise FetchError(Reason.REFUSED, "the hub's stats.csv is no list of the dump's months")

    def _require_room(self, months: list[Month]) -> None:
        each = _POSTS_AMONG_ITEMS * disk.POST_BYTES
        if self._with_comments:
            each += (1 - _POSTS_AMONG_ITEMS) * disk.COMMENT_BYTES
        size = each * sum(month.items for month in months) + max(month.size for month in months)
        what = f"the dump from {months[-1].name} to {months[0].name}"
        disk.require(self._settings, size, what, "make room, or take less with --from")

    @contextmanager
    def _downloaded(self, path: str, size: int = 0) -> Iterator[Path]:
        folder = self._settings.data / "downloads"
        folder.mkdir(0o700, exist_ok=True)
        try:
            file = folder / Path(path).name
            download(self._context.fetcher, f"{self._root}/{path}", file, size)
            yield file
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _read(self, month: Month, file: Path, advance: Callable[[int], None]) -> Iterator[Batch]:
        count = unreadable = newest = 0
        for rows in batched(read_items(file), _BATCH_ROWS):
            count += len(rows)
            unreadable += sum(isinstance(row, BadRow) for row in rows)
            items = [row for row in rows if isinstance(row, Comment | Observation)]
            newest = max([newest, *(item.time for item in items)])
            batch = Batch.of([*items, *(row.absence for row in rows if isinstance(row, Skip))])
            if not self._with_comments:
                batch.comments = []
            yield batch
            advance(len(rows))
        if count < month.items or unreadable > count / 2:
            raise InvalidInput("the file lacks items that the hub has listed")
        start, end = month.span
        if month == self._last:
            # It stops somewhere in the month, and its last items could still be changed.
            end = min(end, newest - EDITING_SECONDS)
        yield self._finished(month, (start, end), unreadable)

    def _finished(self, month: Month, span: Span, unreadable: int) -> Batch:
        context = self._context
        batch = Batch(period=Period(context.name, *span, "complete"))
        batch.remember = {
            self._key: context.recall(self._key, {}) | {month.name: month.items},
            SEARCHED_POSTS: context.with_spans(SEARCHED_POSTS, *missing(FROZEN, *span)),
        }
        if self._with_comments:
            batch.comment_period = batch.period
            batch.remember[SEARCHED_COMMENTS] = context.with_spans(SEARCHED_COMMENTS, span)
        if unreadable:
            batch.warning = f"{unreadable} rows of the dump's {month.name} could not be read"
        return batch
