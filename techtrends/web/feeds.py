"""What each kind of reply has to say as a feed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from techtrends.answers.comment_results import CommentResult
from techtrends.answers.event_rows import EventRow
from techtrends.answers.events import EventList
from techtrends.answers.results import Result
from techtrends.answers.saga import SagaDetails
from techtrends.answers.stories import Story, StoryList
from techtrends.plurals import counted


@dataclass
class AtomEntry:
    # It never changes, because a reader shows each entry once.
    name: str
    title: str
    summary: str
    published: str
    # The path of our own page, for an entry that has neither a link nor a thread.
    own_page: str
    link: str | None = None
    thread: str | None = None
    author: str | None = None
    categories: Sequence[str] = ()
    updated: str | None = None


class Feed(NamedTuple):
    subject: str
    entries: list[AtomEntry]


def feed_of(asked: Any, reply: Any) -> Feed:
    match reply:
        case SagaDetails():
            return Feed(reply.title, [_of_story(story) for story in reversed(reply.stories)])
        case StoryList():
            subject = f"stories on {asked.query}" if asked.query else "top stories"
            return Feed(subject, [_of_story(row, asked.group == "saga") for row in reply.results])
        case EventList():
            kinds = ", ".join(asked.event) or "events"
            subject = " · ".join(filter(None, (kinds, *asked.status, asked.company, asked.query)))
            each_turn = asked.dated == "updated"
            return Feed(subject, [_of_event(row, each_turn) for row in reply.results])
        case _:
            return Feed(asked.subject, [_of_result(each, asked.group) for each in reply.results])


def _of_story(story: Story, as_saga: bool = False) -> AtomEntry:
    kind, key = ("saga", story.saga) if as_saga and story.saga else ("story", story.id)
    posts = counted(story.size, "post")
    return AtomEntry(
        name=f"{kind}:{key}",
        title=story.title,
        summary=f"{posts} on {', '.join(story.sources)}",
        published=story.first_time,
        updated=story.last_time,
        own_page=f"explore/{kind}/{key}",
        link=story.url if kind == "story" else None,
        categories=story.sources,
    )


def _of_event(event: EventRow, each_turn: bool) -> AtomEntry:
    turn = f":{event.status}" if each_turn and event.updated != event.time else ""
    parties = ", ".join(map(str, event.parties))
    said = [f"{event.event.capitalize()}: {parties}", *event.facts, event.further_evidence]
    return AtomEntry(
        name=f"event:{event.id}{turn}",
        title=event.sentence,
        summary=" · ".join(filter(None, said)),
        published=event.time,
        updated=event.updated,
        own_page=f"explore/event/{event.id}",
        link=event.url,
        thread=event.discussion,
        categories=[event.event],
    )


def _of_result(result: Result | CommentResult, group: str | None) -> AtomEntry:
    post = result.id if result.kind == "post" else result.post
    return AtomEntry(
        name=_name(result, group),
        title=result.title if result.kind == "post" else result.heading,
        summary=result.snippet,
        published=result.time,
        own_page=f"explore/post/{post}" if post else "explore",
        link=result.url if result.kind == "post" else None,
        thread=result.discussion,
        author=result.author,
        categories=[result.source],
    )


def _name(result: Result | CommentResult, group: str | None) -> str:
    if group == "story" and result.kind == "post" and result.story:
        return f"story:{result.story}"
    if group == "thread" and result.kind == "comment":
        return f"thread:{quote(result.thread, ':')}"
    return f"{result.kind}:{quote(result.source, '')}:{quote(result.source_id, '')}"
