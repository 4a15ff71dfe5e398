"""Lobsters: its JSON lists and stories, and never its pages."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.sources.base import Batch, Source, covered
from techtrends.crawler.sources.front_page import FrontPage
from techtrends.crawler.sources.rechecks import Rechecks
from techtrends.crawler.sources.setbacks import Setbacks
from techtrends.formats import fields
from techtrends.model import Observation
from techtrends.settings.crawl import LobstersSettings
from techtrends.store import crawl_sources
from techtrends.times import DAY

_PAGE_SIZE = 25
_MAX_PAGES = 10
# The site allows 30 requests a minute, and 100 in ten minutes.
_REST_SECONDS = 2.0
_MOST_RECHECKS = 40
_LONGEST_SILENCE_SECONDS = 2 * DAY
# A story that was deleted is not found, and a merged one redirects. Both can be undone.
_NOT_SHOWN = (301, 302, 404, 410)

_Story = dict[str, Any]


class Lobsters(Source):
    Settings = LobstersSettings
    settings: LobstersSettings

    def collect(self) -> Iterator[Batch]:
        setbacks = Setbacks(self.context)
        newest: list[_Story] = []
        hottest: list[_Story] = []
        with setbacks.part("the list of newest stories could not be read"):
            yield from self._newest(newest)
        with setbacks.part("the list of hottest stories could not be read"):
            hottest = self._list("hottest.json")
            yield self._front_page(hottest)
        listed = [post.source_id for post in self._posts(newest + hottest)]
        if setbacks.errors and not listed:
            raise next(iter(setbacks.errors.values()))
        times = [post.time for post in self._posts(newest)]
        dropped = self._dropped(newest, hottest, times)
        yield Batch(hidden=dropped)
        if listed:
            with setbacks.part("stored posts could not be checked for deletion"):
                yield from self._recheck(listed, dropped, min(times, default=0))
        yield setbacks.report()

    def _newest(self, stories: list[_Story]) -> Iterator[Batch]:
        """Adds to `stories`, back to the newest post of the last round or as far as is polite."""
        reached = self.context.recall_time("newest")
        times: list[int] = []
        for page in range(1, _MAX_PAGES + 1):
            found = self._list("newest.json" if page == 1 else f"newest/page/{page}.json")
            stories += found
            posts = self._posts(found)
            yield Batch(posts)
            times += [post.time for post in posts]
            if reached is None or len(found) < _PAGE_SIZE or min(times, default=0) <= reached:
                break
        yield covered(self.context, "the list of newest stories", times, _LONGEST_SILENCE_SECONDS)

    def _front_page(self, stories: list[_Story]) -> Batch:
        batch = Batch(self._posts(stories))
        ids = [post.source_id for post in batch.posts]
        front_page = FrontPage(self.context, ids, self.settings.interval_minutes)
        front_page.mark(batch)
        if not ids and front_page.was_seen:
            batch.problem = "the list of hottest stories is empty"
        return batch

    def _dropped(self, newest: list[_Story], hottest: list[_Story], times: list[int]) -> list[str]:
        """The stored stories that the list of the newest reaches past, yet leaves out."""
        listed = {fields.line(story.get("short_id")) for story in newest}
        # A record without an id could be any of them.
        if not times or None in listed:
            return []
        listed |= {fields.line(story.get("short_id")) for story in hottest}
        with self.context.db.read() as connection:
            stored = crawl_sources.posts_after(connection, self.context.name, min(times))
        return [key for key, time in stored.items() if time < max(times) and key not in listed]

    def _recheck(
        self, listed: list[str], dropped: list[str], listed_back_to: int
    ) -> Iterator[Batch]:
        rechecks = Rechecks(self.context, self.settings, {*listed, *dropped}, _MOST_RECHECKS)
        yield rechecks.begun()
        not_shown = []
        for story_id in filter(str.isalnum, rechecks.ids):
            try:
                posts = self._posts([self._story(story_id)])
            except FetchError as error:
                if error.status in _NOT_SHOWN:
                    not_shown.append(story_id)
                elif error.reason == Reason.HOST_BUSY:
                    raise
                else:
                    yield Batch(warning=f"a story could not be read: {error}")
            else:
                # The list decides for as long as it reaches a story.
                yield Batch([post for post in posts if post.time <= listed_back_to])
        if not_shown:
            yield self._hidden_if_sure(not_shown, listed[0])

    def _hidden_if_sure(self, not_shown: list[str], listed_id: str) -> Batch:
        """If a listed story is not found either, the fault is in the address."""
        try:
            self._story(listed_id)
        except FetchError as error:
            return Batch(warning=f"stories cannot be looked up by their ids: {error}")
        return Batch(hidden=not_shown)

    def _story(self, story_id: str) -> _Story:
        return self._ask(f"s/{story_id}.json", dict)

    def _list(self, path: str) -> list[_Story]:
        return [story if isinstance(story, dict) else {} for story in self._ask(path, list)]

    def _ask(self, path: str, shape: type) -> Any:
        return self.context.api.json(f"{self.settings.api}/{path}", shape=shape, rest=_REST_SECONDS)

    def _posts(self, stories: list[_Story]) -> list[Observation]:
        return [post for story in stories if (post := self._from_story(story))]

    def _from_story(self, story: _Story) -> Observation | None:
        now = self.context.now
        try:
            time = fields.moment(datetime.fromisoformat(story["created_at"]).timestamp(), now)
        except (KeyError, TypeError, ValueError, OverflowError):
            return None
        story_id, title = fields.line(story.get("short_id")), fields.line(story.get("title"))
        if not (story_id and title and time):
            return None
        submitter = story.get("submitter_user")
        if isinstance(submitter, dict):
            submitter = submitter.get("username")
        return Observation(
            self.context.name,
            story_id,
            title,
            time,
            url=fields.address(story.get("url")),
            votes=fields.number(story.get("score")),
            comments=fields.number(story.get("comment_count")),
            body=fields.html_text(story.get("description")),
            author=fields.line(submitter),
            discussion=fields.address(story.get("comments_url") or story.get("short_id_url")),
            first_seen=now,
            last_seen=now,
        )
