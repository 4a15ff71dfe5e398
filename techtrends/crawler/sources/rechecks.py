"""Which posts to ask about again, since a source's lists drop a post without saying why."""

from collections.abc import Collection
from math import ceil

from techtrends.crawler.sources.base import Batch, Context
from techtrends.settings.crawl import RecheckedSettings
from techtrends.store import crawl_sources, hiding
from techtrends.times import DAY

_KEY = "rechecks"
_RECENT_SECONDS = 30 * DAY


class Rechecks:
    """A round's share of the daily budget.

    Up to half goes to hidden posts, and half of the rest to those of the last month, which are the
    likeliest to be deleted. What remains works through all the posts in rotation.
    """

    def __init__(
        self,
        context: Context,
        settings: RecheckedSettings,
        just_read: Collection[str] = (),
        most: int = 10_000,
    ) -> None:
        now, name, budget = context.now, context.name, settings.recheck_per_day
        last = context.recall(_KEY, {})
        spent = last["spent"] if last.get("day") == now // DAY else 0
        even_share = ceil(budget * settings.interval_minutes * 60 / DAY)
        share = max(0, min(even_share, budget - spent, most))
        with context.db.read() as connection:
            due = hiding.due(connection, name, now, share + len(just_read))
            hidden = [post_id for post_id in due if post_id not in just_read][: ceil(share / 2)]
            for_recent = (share - len(hidden)) // 2
            after = max(last.get("recent", 0), now - _RECENT_SECONDS)
            recent = crawl_sources.posts_after(connection, name, after, for_recent)
            for_any = share - len(hidden) - len(recent)
            any_age = crawl_sources.ids_after(connection, name, last.get("any", ""), for_any)
        shown = [post_id for post_id in (*recent, *any_age) if post_id not in just_read]
        self.ids = list(dict.fromkeys([*hidden, *shown]))
        self._memory = last | {"day": now // DAY, "spent": spent + len(self.ids)}
        if for_recent:
            self._memory["recent"] = max(recent.values()) if len(recent) == for_recent else 0
        if for_any:
            self._memory["any"] = any_age[-1] if len(any_age) == for_any else ""

    def begun(self) -> Batch:
        """Yield this before asking, so that a post that always fails holds up no other."""
        return Batch(remember={_KEY: self._memory}, rechecked=self.ids)
