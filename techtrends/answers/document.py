"""One post in full."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

from techtrends.answers.listing import table_of
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request, about
from techtrends.answers.results import Discussion, Result, add_stories, as_discussion, results_of
from techtrends.formats.tables import Table
from techtrends.store import comments, documents, references

_MOST_DISCUSSIONS = 100

PostReference = Annotated[
    int | str,
    BeforeValidator(str),
    WithJsonSchema({"type": "string"}),
    about("Its id, or SOURCE:ID such as hackernews:8863.", examples=["1"]),
]


@dataclass
class SupportedEvent:
    event: str
    company: str | None
    company_name: str | None
    sentence: str


@dataclass
class PostDetails(Result, Reply):
    # The other posts of the same link, newest first.
    same_link: list[Discussion] = field(default_factory=list)
    event_details: list[SupportedEvent] = field(default_factory=list)
    # How many of its comments are here; `comments` is its source's count.
    stored_comments: int = 0

    def table(self) -> Table:
        return table_of([self])


@dataclass(frozen=True)
class DocumentRequest(Request[PostDetails]):
    """One post, with the other discussions of its link."""

    path = "/documents/{id}"

    id: PostReference

    def answer(self, desk: Desk) -> PostDetails:
        with desk.workspace.db.read() as connection:
            post_id = references.post_id(connection, str(self.id))
            found = results_of(connection, desk.snapshot, [post_id])
            add_stories(connection, desk.snapshot, found)
            (listed,) = documents.listings(connection, [post_id])
            held = comments.count_in_thread(connection, listed.source, listed.source_id)
            same_link = documents.ids_of_link(connection, listed.link or 0)
            others = [post for post in same_link if post != post_id]
            listings = documents.listings(connection, others[:_MOST_DISCUSSIONS])
            events = documents.events_of(connection, post_id)
        return PostDetails(
            **vars(found[0]),
            same_link=list(map(as_discussion, listings)),
            event_details=[SupportedEvent(*row) for row in events],
            stored_comments=held,
        )
