"""What to ask about again, since no source announces a deletion."""

from collections.abc import Collection
from math import ceil
from typing import Any

from techtrends.crawler.sources.base import Batch, Context
from techtrends.settings.crawl import RecheckedSettings
from techtrends.store import crawl_comments, crawl_sources, hiding
from techtrends.times import DAY

_KEY = "rechecks"
_COMMENTS_KEY = "comments.rechecks"
_RECENT_SECONDS = 30 * DAY
_MOST_IN_A_ROUND = 10_000


def _share(
    settings: RecheckedSettings, last: dict[str, Any], now: int, most: int
) -> tuple[int, int]:
    """How much of the daily budget this round may spend, and how much is spent."""
    budget = settings.recheck_per_day
    spent = last["spent"] if last.get("day") == now // DAY else 0
    even_share = ceil(budget * settings.interval_minutes * 60 / DAY)
    return max(0, min(even_share, budget - spent, most)), spent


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
        most: int = _MOST_IN_A_ROUND,
    ) -> None:
        now, name = context.now, context.name
        last = context.recall(_KEY, {})
        share, spent = _share(settings, last, now, most)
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


class CommentRechecks:
    """A round's share of a budget as large as that for posts, spent on three rotations.

    A quarter goes to the last month's hidden comments, half to all of that month, and the rest to
    comments of any age. What one rotation leaves goes to the next.
    """

    def __init__(
        self, context: Context, settings: RecheckedSettings, just_read: Collection[str]
    ) -> None:
        now, last = context.now, context.recall(_COMMENTS_KEY, {})
        share, spent = _share(settings, last, now, _MOST_IN_A_ROUND)
        recent = now - _RECENT_SECONDS
        rotations = (("hidden", recent, 0.25), ("recent", recent, 0.75), ("any", 0, 1))
        taken: dict[str, None] = {}
        for name, start, part in rotations:
            if (limit := int(share * part) - len(taken)) > 0:
                after = max(tuple(last.get(name) or ()), (start, 0))
                with context.db.read() as connection:
                    found = crawl_comments.following(
                        connection, context.name, after, limit, only_hidden=name == "hidden"
                    )
                last[name] = max(found.values()) if len(found) == limit else None
                taken |= dict.fromkeys(key for key in found if key not in just_read)
        self.ids = list(taken)
        self._memory = last | {"day": now // DAY, "spent": spent + len(self.ids)}

    def begun(self) -> Batch:
        return Batch(remember={_COMMENTS_KEY: self._memory})
