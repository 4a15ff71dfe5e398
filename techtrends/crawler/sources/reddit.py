"""Reddit: new posts of chosen subreddits, through its OAuth API."""

from collections.abc import Generator, Iterator
from functools import cached_property
from typing import Any

from techtrends.batches import batched
from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.http import VERSION
from techtrends.crawler.sources import arctic_shift
from techtrends.crawler.sources.base import Batch, Source, stall
from techtrends.crawler.sources.rechecks import Rechecks
from techtrends.crawler.sources.setbacks import Setbacks
from techtrends.errors import InvalidInput, Unavailable
from techtrends.formats import fields
from techtrends.formats.sites.reddit import submission
from techtrends.model import Period
from techtrends.settings.crawl import RedditSettings
from techtrends.store import crawl_sources
from techtrends.times import DAY

_PAGE_SIZE = 100
_MAX_PAGES = 10
# A single subreddit may be quiet for long, but not all of them.
_LONGEST_SILENCE_SECONDS = 7 * DAY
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
        context, setbacks = self.context, Setbacks(self.context)
        reached, refusals = [], []
        times: list[int] = []
        for subreddit in self.settings.subreddits:
            with setbacks.part(f"r/{subreddit} could not be read"):
                try:
                    reached.append((yield from self._subreddit(subreddit, times)))
                except FetchError as error:
                    if error.reason != Reason.REFUSED:
                        raise
                    # A private or banned subreddit must not stop the others.
                    refusals.append(f"r/{subreddit} ({error})")
        for failure in setbacks.errors.values():
            if not reached or failure.reason == Reason.HOST_BUSY:
                raise failure
        if not (refusals or setbacks.errors):
            yield self._coverage(max(reached), times)
        if reached:
            with setbacks.part("stored posts could not be checked for deletion"):
                yield from self._recheck(Rechecks(context, self.settings))
        yield setbacks.report()
        if refusals:
            raise Unavailable(f"Reddit refused {', '.join(refusals)}. {_WAYS_IN}")

    def _coverage(self, start: int, times: list[int]) -> Batch:
        context = self.context
        problem = stall("every subreddit's listing", times, context.now, _LONGEST_SILENCE_SECONDS)
        # Silence where there were posts before is no proof of quiet days.
        with context.db.read() as connection:
            if problem and crawl_sources.ids_after(connection, context.name, "", 1):
                return Batch(problem=problem)
        period = Period(context.name, start, context.now + 1, "complete")
        return Batch(period=period, problem=problem)

    def backfill(self, start: int, end: int) -> Iterator[Batch]:
        return arctic_shift.backfill(self.settings, self.context, start, end)

    def _subreddit(self, subreddit: str, times: list[int]) -> Generator[Batch, None, int]:
        """Adds its posts' dates to `times`. Returns the time back to which it is now complete."""
        key, now = f"read.{subreddit}", self.context.now
        target = min(self.context.recall_time(key) or now, now - _ACTIVE_SECONDS)
        oldest, after, seen = now, None, 0
        for _ in range(_MAX_PAGES):
            records, after = self._listing(f"r/{subreddit}/new", limit=_PAGE_SIZE, after=after)
            batch = self._batch(records)
            times += [post.time for post in batch.posts]
            yield batch
            seen += len(records)
            dated = [row.get("created_utc") for row in records if not row.get("stickied")]
            oldest = min([oldest, *(fields.moment(time, now) or now for time in dated)])
            if not after or oldest < target:
                break
        if seen:
            yield Batch(remember={key: now})
        # A listing also ends at about 1,000 posts, so only a short one holds all there are.
        return target if not after and seen < _PAGE_SIZE else max(oldest, target)

    def _recheck(self, rechecks: Rechecks) -> Iterator[Batch]:
        yield rechecks.begun()
        names = [f"t3_{post_id}" for post_id in rechecks.ids if post_id.isalnum()]
        for some in batched(names, _PAGE_SIZE):
            records, _ = self._listing("api/info", id=",".join(some))
            yield self._batch(records)

    def _batch(self, records: list[dict[str, Any]]) -> Batch:
        batch = Batch.of(submission(record, self.context.now, is_live=True) for record in records)
        for post in batch.posts:
            post.first_seen = self.context.now
        return batch

    def _listing(self, path: str, **params: Any) -> tuple[list[dict[str, Any]], str | None]:
        try:
            listing = self._ask(path, params)
        except FetchError as error:
            if error.status != 401:
                raise
            # Reddit may end a token early.
            del self._token
            listing = self._ask(path, params)
        children = fields.records(listing["children"])
        submissions = [child.get("data") for child in children if child.get("kind") == "t3"]
        return fields.records(submissions), fields.line(listing.get("after"))

    def _ask(self, path: str, params: dict[str, Any]) -> dict[str, Any]:
        return self.context.api.json(
            f"{self.settings.api}/{path}",
            params={**params, "raw_json": 1},
            headers={"User-Agent": self._agent, "Authorization": f"bearer {self._token}"},
            shape={"data": {"children": list}},
            rest=_REST_SECONDS,
        )["data"]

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
                shape=dict,
            )
            if token := fields.text(reply.get("access_token")):
                return token
            raise FetchError(Reason.REFUSED, "the reply holds no token")
        except FetchError as error:
            if error.may_pass:
                raise
            raise Unavailable(f"Reddit refused the credentials ({error}). {_WAYS_IN}") from None
