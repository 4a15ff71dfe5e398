"""A post's best rank and its time on the front page, from one look per round."""

from collections.abc import Sequence

from techtrends.crawler.sources.base import Batch, Context

_KEY = "front_page"


class FrontPage:
    """Time counts between two looks that both saw the post, unless an outage lay between."""

    def __init__(self, context: Context, ids: Sequence[str], interval_minutes: float) -> None:
        self._context = context
        self._ranks = {source_id: rank for rank, source_id in enumerate(ids, 1)}
        last = context.recall(_KEY, {"time": 0, "ids": []})
        self.was_seen = bool(last["ids"])
        elapsed = context.now - last["time"]
        in_step = 0 <= elapsed <= max(3 * 60 * interval_minutes, 3600)
        self._earned = dict.fromkeys(last["ids"], elapsed if in_step else 0)

    def mark(self, batch: Batch) -> None:
        """The look is stored with the ranked posts, so that no time is counted twice."""
        if not self._ranks:
            return
        known = self._context.known(self._ranks)
        for post in batch.posts:
            if post.source_id in self._ranks:
                stored = known.get(post.source_id)
                so_far = (stored.front_page_seconds if stored else 0) or 0
                post.best_rank = self._ranks[post.source_id]
                post.front_page_seconds = so_far + self._earned.get(post.source_id, 0)
        batch.remember[_KEY] = {"time": self._context.now, "ids": list(self._ranks)}
