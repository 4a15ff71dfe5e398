"""A post's best rank and its time on the front page, from one look per round."""

from collections.abc import Sequence

from techtrends.crawler.sources.base import Context
from techtrends.model import Observation

_KEY = "front_page"


class FrontPage:
    """Time counts between two looks that both saw the post, unless an outage lay between."""

    def __init__(self, context: Context, ids: Sequence[str], interval_minutes: float) -> None:
        self._ranks = {source_id: rank for rank, source_id in enumerate(ids, 1)}
        self._known = context.known(ids)
        last = context.recall(_KEY, {"time": 0, "ids": []})
        elapsed = context.now - last["time"]
        in_step = 0 <= elapsed <= max(3 * 60 * interval_minutes, 3600)
        self._earned = dict.fromkeys(last["ids"], elapsed if in_step else 0)
        # Store this in the same batch as the ranked posts, or time is counted twice.
        self.memory = {_KEY: {"time": context.now, "ids": list(ids)}}

    def mark(self, post: Observation) -> None:
        if post.source_id in self._ranks:
            known = self._known.get(post.source_id)
            so_far = (known.front_page_seconds if known else 0) or 0
            post.best_rank = self._ranks[post.source_id]
            post.front_page_seconds = so_far + self._earned.get(post.source_id, 0)
