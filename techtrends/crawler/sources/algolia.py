"""Past Hacker News posts from Algolia's search."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from techtrends.crawler.sources.base import Batch, Context
from techtrends.crawler.sources.spans import Found, walk_back
from techtrends.formats import fields
from techtrends.formats.sites.hackernews import item
from techtrends.model import Observation, Period

_CAP = 1000
_ITEM_FIELDS = {
    "title": "title",
    "time": "created_at_i",
    "url": "url",
    "score": "points",
    "descendants": "num_comments",
    "text": "story_text",
    "by": "author",
}


def search(context: Context, api: str, rest: float, start: int, end: int) -> Iterator[Batch]:
    """Its index lags behind the site, so it neither hides a post nor brings one back."""
    for hits, span in walk_back(partial(_ask, context, api, rest), start, end):
        posts = [post for hit in hits if (post := _from_hit(hit, context.now))]
        hidden = context.hidden(post.source_id for post in posts)
        shown = [post for post in posts if post.source_id not in hidden]
        yield Batch(shown, period=Period(context.name, *span, "complete"))


def _ask(context: Context, api: str, rest: float, start: int, end: int) -> Found:
    reply = context.api.json(
        f"{api}/search_by_date",
        params={
            "tags": "story",
            "numericFilters": f"created_at_i>={start},created_at_i<={end - 1}",
            "hitsPerPage": _CAP,
        },
        shape={"hits": list},
        rest=rest,
    )
    hits, total = reply["hits"], fields.number(reply.get("nbHits")) or 0
    return Found(
        [(fields.number(hit.get("created_at_i")) or 0, hit) for hit in fields.records(hits)],
        # The total may be an estimate, so it is not believed of an empty reply.
        has_more=len(hits) >= _CAP or 0 < len(hits) < total,
    )


def _from_hit(hit: dict[str, Any], now: int) -> Observation | None:
    item_id = fields.number(hit.get("objectID"))
    record = {name: hit.get(its_name) for name, its_name in _ITEM_FIELDS.items()}
    post = item(str(item_id), record, now, now) if item_id else None
    return post if isinstance(post, Observation) else None
