"""Reddit: new posts of chosen subreddits, through its OAuth API."""

from collections.abc import Generator, Iterator
from functools import cached_property
from typing import Any

from techtrends.crawler import fields
from techtrends.crawler.api import expect
from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.http import VERSION
from techtrends.crawler.sources import arctic_shift
from techtrends.crawler.sources.base import Batch, Source
from techtrends.crawler.sources.reddit_records import batch_of
from techtrends.errors import InvalidInput, Unavailable
from techtrends.model import Period
from techtrends.settings.crawl import RedditSettings
from techtrends.times import DAY

_PAGE_SIZE = 100
_MAX_PAGES = 10
_RECHECK_PAGES = 20
# Counts keep moving for about this long, so younger posts are read again each round.
_ACTIVE_SECONDS = 2 * DAY
# Reddit allows 100 requests a minute.
_REST_SECONDS = 0.6
_WAYS_IN = (
    "Reddit is closing its public API. Two ways in need no key: `techtrends backfill reddit`,"
    " and `techtrends import` of a dump."
)


class Reddit(Source):
    Settings = RedditSettings
    settings: RedditSettings

    def collect(self) -> Iterator[Batch]:
        reached, refusals = [], []
        for subreddit in self.settings.subreddits:
            try:
                reached.append((yield from self._subreddit(subreddit)))
            except FetchError as error:
                if error.reason != Reason.REFUSED:
                    raise
                # A private or banned subreddit must not stop the others.
                refusals.append(f"r/{subreddit} ({error})")
        if not refusals:
            yield Batch(
                period=Period(self.context.name, max(reached), self.context.now + 1, "complete")
            )
        if reached:
            try:
                yield from self._recheck()
            except FetchError as error:
                # The new posts are in, so this is no outage.
                yield Batch(warning=f"stored posts could not be checked for deletion: {error}")
        if refusals:
            raise Unavailable(f"Reddit refused {', '.join(refusals)}. {_WAYS_IN}")

    def backfill(self, start: int, end: int) -> Iterator[Batch]:
        return arctic_shift.backfill(self.settings, self.context, start, end)

    def _subreddit(self, subreddit: str) -> Generator[Batch, None, int]:
        """Returns the time back to which the subreddit is now complete."""
        key, now = f"read.{subreddit}", self.context.now
        target = min(self.context.recall(key, now), now - _ACTIVE_SECONDS)
        oldest, after, seen = now, None, 0
        for _ in range(_MAX_PAGES):
            records, after = self._listing(f"r/{subreddit}/new", limit=_PAGE_SIZE, after=after)
            yield batch_of(records, self.context)
            seen += len(records)
            dated = [row.get("created_utc") for row in records if not row.get("stickied")]
            oldest = min([oldest, *(fields.moment(time, now) or now for time in dated)])
            if not after or oldest < target:
                break
        yield Batch(remember={key: now})
        # A listing also ends at about 1,000 posts, so only a short one holds all there are.
        return target if not after and seen < _PAGE_SIZE else max(oldest, target)

    def _recheck(self) -> Iterator[Batch]:
        """Deleted posts leave the listings silently, so stored ones are looked up in rotation."""
        cursor = self.context.recall("rechecked", "")
        for _ in range(_RECHECK_PAGES):
            ids = self.context.ids_after(cursor, _PAGE_SIZE)
            batch = Batch()
            if ids:
                names = ",".join(f"t3_{post_id}" for post_id in ids)
                batch = batch_of(self._listing("api/info", id=names)[0], self.context)
            cursor = batch.remember["rechecked"] = ids[-1] if len(ids) == _PAGE_SIZE else ""
            yield batch
            if not cursor:
                return

    def _listing(self, path: str, **params: Any) -> tuple[list[dict[str, Any]], str | None]:
        reply = self.context.api.json(
            f"{self.settings.api}/{path}",
            params={**params, "raw_json": 1},
            headers={"User-Agent": self._agent, "Authorization": f"bearer {self._token}"},
            rest=_REST_SECONDS,
        )
        listing = expect(expect(reply, dict, "listing").get("data"), dict, "listing")
        children = fields.records(expect(listing.get("children"), list, "listing"))
        submissions = [child.get("data") for child in children if child.get("kind") == "t3"]
        return fields.records(submissions), fields.line(listing.get("after"))

    @property
    def _agent(self) -> str:
        return f"server:techtrends:{VERSION} (by /u/{self.settings.username})"

    @cached_property
    def _token(self) -> str:
        """One for each round, which is far shorter than a token's life."""
        settings = self.settings
        if not (settings.client_id and settings.client_secret and settings.username):
            raise InvalidInput(
                "Reddit needs client_id, client_secret and username (for the User-Agent) under"
                f" [sources.reddit]. {_WAYS_IN}"
            )
        try:
            reply = self.context.api.json(
                settings.token_url,
                method="POST",
                auth=(settings.client_id, settings.client_secret.get_secret_value()),
                data={"grant_type": "client_credentials"},
                headers={"User-Agent": self._agent},
            )
            return expect(expect(reply, dict, "token").get("access_token"), str, "token")
        except FetchError as error:
            if error.may_pass:
                raise
            raise Unavailable(f"Reddit refused the credentials ({error}). {_WAYS_IN}") from None
