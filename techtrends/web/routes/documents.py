from dataclasses import dataclass, field
from typing import Any

from apiflask import APIBlueprint, fields, validators
from flask import Response

from techtrends.answers import search as answers
from techtrends.answers.results import Discussion, Result, add_stories, as_discussion, results_of
from techtrends.answers.search import SearchReply
from techtrends.errors import NotFound
from techtrends.store import documents
from techtrends.web.api import describe, endpoint, snapshot, workspace
from techtrends.web.listings import FORMATS, listing_response
from techtrends.web.parameters import Listing

blueprint = APIBlueprint("documents", __name__)

_MOST_DISCUSSIONS = 100


class DocumentParameters(Listing):
    url = fields.String(
        load_default=None,
        validate=validators.Length(1, 4000),
        metadata=describe("Only the posts of this link, in any of its spellings."),
    )


@dataclass
class SupportedEvent:
    event: str
    company: str | None
    company_name: str | None
    sentence: str


@dataclass
class Details(Result):
    # The other posts of the same link, newest first.
    same_link: list[Discussion] = field(default_factory=list)
    event_details: list[SupportedEvent] = field(default_factory=list)


@endpoint(blueprint, "/documents", query=DocumentParameters, reply=SearchReply, formats=FORMATS)
def list_documents(given: dict[str, Any]) -> Response:
    """List posts, newest first."""
    return listing_response(
        given,
        "all posts",
        lambda index, *how: answers.all_posts(workspace(), index, given["url"], *how),
    )


@endpoint(blueprint, "/documents/<int:id>", reply=Details)
def document(id: int) -> Details:
    """One post, with the other discussions of its link."""
    with workspace().db.read() as connection:
        found = results_of(connection, snapshot(), [id])
        if not found:
            raise NotFound(f"There is no post with the id {id}.")
        add_stories(connection, snapshot(), found)
        link = documents.listings(connection, [id])[0].link
        others = [post for post in documents.ids_of_link(connection, link or 0) if post != id]
        listings = documents.listings(connection, others[:_MOST_DISCUSSIONS])
        return Details(
            **vars(found[0]),
            same_link=list(map(as_discussion, listings)),
            event_details=[SupportedEvent(*row) for row in documents.events_of(connection, id)],
        )
