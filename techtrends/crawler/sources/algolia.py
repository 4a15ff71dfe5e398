"""The past of Hacker News from Algolia's search."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import count, pairwise
from typing import Any

from techtrends.batches import batched
from techtrends.crawler.sources.base import Batch, Context
from techtrends.crawler.sources.firebase import Firebase
from techtrends.crawler.sources.spans import Found, walk_back
from techtrends.formats import fields
from techtrends.formats.sites import hackernews
from techtrends.model import Comment, Observation, Period
from techtrends.times import DAY
from techtrends.timespans import Span

# It may not have indexed the very latest items yet.
LAG_SECONDS = 600
# The site is never quiet for this long; a list or an index with nothing newer has stalled.
LONGEST_SILENCE_SECONDS = 3600
# The longest stall on record lasted two days.
_LONGEST_STALL_SECONDS = 14 * DAY
_CAP = 1000
_NEIGHBOURS = 100
# Of the items in a silence, so many are looked at. A hole's are read so many at a time.
_PROBES, _HOLE_BATCH = 10, 5000


class Algolia:
    """Its index lags behind the site, so it neither hides an item nor brings one back."""

    def __init__(self, context: Context, address: str, rest: float, firebase: Firebase) -> None:
        self._context, self._address, self._rest, self._firebase = context, address, rest, firebase

    def posts(self, start: int, end: int) -> Iterator[Batch]:
        context = self._context
        for found, span in self._walk("story", start, end):
            posts = [post for post in found if isinstance(post, Observation)]
            hidden = context.hidden(post.source_id for post in posts)
            shown = [post for post in posts if post.source_id not in hidden]
            yield Batch(shown, period=Period(context.name, *span, "complete"))

    def titled(self, word: str, start: int, end: int) -> Iterator[Observation]:
        """The stories whose titles have this word, or one like it."""
        for found, _ in self._walk("story", start, end, word):
            yield from (post for post in found if isinstance(post, Observation))

    def comments(self, start: int, end: int) -> Iterator[Batch]:
        """A period ends where the index does, so it is empty if it lies beyond."""
        is_recent = end > self._context.now - _LONGEST_STALL_SECONDS
        indexed = self._comments_indexed if is_recent else end
        newer: list[Comment] = []
        for found, (first, last) in self._walk("comment", start, end):
            comments = _comments_among(found)
            yield from self._fill_hole([*comments, *newer])
            period = Period(self._context.name, first, min(last, indexed), "complete")
            yield Batch(comments=comments, comment_period=period)
            newer = comments[-1:]

    def thread(self, story_id: int) -> Iterator[Batch]:
        # From the beginning of time, since a comment can be older than its story.
        for found, _ in self._walk(f"comment,story_{story_id}", 0, self._context.now + 1):
            yield Batch(comments=_comments_among(found))

    @cached_property
    def _comments_indexed(self) -> int:
        now = self._context.now
        latest = self._search("comment", 0, now + 1, size=1).records
        newest = max((time for time, _ in latest), default=0)
        vouched = max(newest + LONGEST_SILENCE_SECONDS, now - _LONGEST_STALL_SECONDS)
        return min(vouched, now - LAG_SECONDS)

    def _fill_hole(self, indexed: list[Comment]) -> Iterator[Batch]:
        """What the site took in while the index was down is read from the site itself."""
        ids = _longest_silence(indexed)
        if len(ids) < _NEIGHBOURS:
            return
        probed = _comments_among(self._from_site(ids[:: len(ids) // _PROBES]))
        # The site may have been as quiet as the index, or the ids those of other items.
        if sum(comment.state == "live" for comment in probed) >= _PROBES / 2:
            for some in batched(ids, _HOLE_BATCH):
                yield Batch.of(self._from_site(some))

    def _from_site(self, ids: Iterable[int]) -> list[Any]:
        items = self._firebase.items(map(str, ids))
        items.raise_outage()
        return [self._from_item(key, item) for key, item in items.records.items()]

    def _walk(
        self, tags: str, start: int, end: int, in_title: str = ""
    ) -> Iterator[tuple[list[Any], Span]]:
        return walk_back(partial(self._ask, tags, in_title), start, end)

    def _ask(self, tags: str, in_title: str, start: int, end: int) -> Found:
        hits, has_more = self._search(tags, start, end, in_title=in_title)
        records = [(time, self._from_hit(hit)) for time, hit in hits]
        if has_more and {time for time, _ in hits} == {end - 1}:
            ids = {fields.number(hit.get("objectID")) or 0 for _, hit in hits}
            records += [(end - 1, record) for record in self._rest_of_second(end - 1, ids - {0})]
        return Found(records, has_more)

    def _search(
        self, tags: str, start: int, end: int, size: int = _CAP, in_title: str = ""
    ) -> Found:
        words = {"query": in_title, "restrictSearchableAttributes": "title"} if in_title else {}
        reply = self._context.api.json(
            f"{self._address}/search_by_date",
            params={
                "tags": tags,
                "numericFilters": f"created_at_i>={start},created_at_i<={end - 1}",
                "hitsPerPage": size,
                **words,
            },
            shape={"hits": list},
            rest=self._rest,
        )
        hits, total = reply["hits"], fields.number(reply.get("nbHits")) or 0
        return Found(
            [(fields.number(hit.get("created_at_i")) or 0, hit) for hit in fields.records(hits)],
            # The total may be an estimate, so it is not believed of an empty reply.
            has_more=len(hits) >= size or 0 < len(hits) < total,
        )

    def _from_hit(self, hit: dict[str, Any]) -> object:
        item = hackernews.as_item(hit)
        record = item["id"] and self._from_item(item["id"], item)
        # Whether edits reach the index is unknown, so any reading of the site itself outranks it.
        return record._replace(seen=record.time) if isinstance(record, Comment) else record

    def _from_item(self, item_id: str, item: dict[str, Any]) -> object:
        read = hackernews.comment if item.get("type") == "comment" else hackernews.item
        return read(item_id, item, self._context.now, self._context.now)

    def _rest_of_second(self, second: int, ids: set[int]) -> Iterator[object]:
        """No window splits a second that has more hits than the cap, but its ids lie together."""
        one = min(ids, default=0)
        for step in (_NEIGHBOURS, -_NEIGHBOURS):
            for first in count(one + min(step, 0), step):
                near = range(first, first + _NEIGHBOURS)
                items = self._firebase.items(str(other) for other in near if other not in ids)
                items.raise_outage()
                found = {k: item for k, item in items.records.items() if item.get("time") == second}
                yield from (self._from_item(key, item) for key, item in found.items())
                if not found and ids.isdisjoint(near):
                    break


def _comments_among(records: list[Any]) -> list[Comment]:
    return [record for record in records if isinstance(record, Comment)]


def _longest_silence(comments: list[Comment]) -> range:
    """The ids that were given out in it. None, unless it is as long as a stall."""
    moments = sorted((comment.time, int(comment.source_id)) for comment in comments)
    silences = (
        (end - start, first + 1, last)
        for (start, first), (end, last) in pairwise(moments)
        if LONGEST_SILENCE_SECONDS < end - start <= _LONGEST_STALL_SECONDS
    )
    return range(*max(silences, default=(0, 0, 0))[1:])
