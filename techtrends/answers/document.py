"""One post in full."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

from techtrends.answers.listing import table_of
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request, about
from techtrends.answers.results import Discussion, Result, add_stories, as_discussion, results_of
from techtrends.formats.tables import Table
from techtrends.store import documents, references

_MOST_DISCUSSIONS = 100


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

    def table(self) -> Table:
        return table_of([self])


@dataclass(frozen=True)
class DocumentRequest(Request[PostDetails]):
    """One post, with the other discussions of its link."""

    path = "/documents/{id}"

    id: Annotated[
        int | str,
        BeforeValidator(str),
        WithJsonSchema({"type": "string"}),
        about("Its id, or SOURCE:ID such as hackernews:8863.", examples=["1"]),
    ]

    def answer(self, desk: Desk) -> PostDetails:
        with desk.workspace.db.read() as connection:
            post_id = references.post_id(connection, str(self.id))
            found = results_of(connection, desk.snapshot, [post_id])
            add_stories(connection, desk.snapshot, found)
            link = documents.listings(connection, [post_id])[0].link
            others = [
                post for post in documents.ids_of_link(connection, link or 0) if post != post_id
            ]
            listings = documents.listings(connection, others[:_MOST_DISCUSSIONS])
            events = documents.events_of(connection, post_id)
        return PostDetails(
            **vars(found[0]),
            same_link=list(map(as_discussion, listings)),
            event_details=[SupportedEvent(*row) for row in events],
        )
