"""Lobsters: its two JSON lists, and never its pages."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from techtrends.crawler import fields
from techtrends.crawler.api import expect
from techtrends.crawler.sources.base import Batch, Source
from techtrends.crawler.sources.front_page import FrontPage
from techtrends.model import Observation, Period
from techtrends.settings.crawl import LobstersSettings

_PAGE_SIZE = 25
_MAX_PAGES = 10
# The site allows 30 requests a minute.
_REST_SECONDS = 2.0


class Lobsters(Source):
    Settings = LobstersSettings
    settings: LobstersSettings

    def collect(self) -> Iterator[Batch]:
        yield from self._newest()
        hottest = self._posts(self._list("hottest.json"))
        ids = [post.source_id for post in hottest]
        front_page = FrontPage(self.context, ids, self.settings.interval_minutes)
        for post in hottest:
            front_page.mark(post)
        yield Batch(hottest, remember=front_page.memory)

    def _newest(self) -> Iterator[Batch]:
        """Back to the newest post of the last round, or as far as is polite."""
        reached = self.context.recall("newest")
        times: list[int] = []
        for page in range(1, _MAX_PAGES + 1):
            stories = self._list("newest.json" if page == 1 else f"newest/page/{page}.json")
            posts = self._posts(stories)
            yield Batch(posts)
            times += [post.time for post in posts]
            if reached is None or len(stories) < _PAGE_SIZE or min(times, default=0) <= reached:
                break
        if times:
            period = Period(self.context.name, min(times), self.context.now + 1, "complete")
            yield Batch(period=period, remember={"newest": max(times)})

    def _list(self, path: str) -> list[dict[str, Any]]:
        reply = self.context.api.json(f"{self.settings.api}/{path}", rest=_REST_SECONDS)
        return fields.records(expect(reply, list, "stories"))

    def _posts(self, stories: list[dict[str, Any]]) -> list[Observation]:
        return [post for story in stories if (post := self._from_story(story))]

    def _from_story(self, story: dict[str, Any]) -> Observation | None:
        now = self.context.now
        try:
            time = fields.moment(datetime.fromisoformat(story["created_at"]).timestamp(), now)
        except (KeyError, TypeError, ValueError):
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
