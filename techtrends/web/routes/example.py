from dataclasses import dataclass, field
from typing import Any

from apiflask import APIBlueprint, fields, validators
from flask import Response, abort, current_app, request

from techtrends.answers import search as answers
from techtrends.answers.search import Listed, SearchReply
from techtrends.crawler.failures import FetchError, Reason
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.preprocess.extraction import FAILURES, Extraction
from techtrends.web.api import describe, endpoint, turn, workspace
from techtrends.web.limits import limit_rate
from techtrends.web.listings import FORMATS, listing_response
from techtrends.web.parameters import Listing, Matching, reading_of

blueprint = APIBlueprint("example", __name__)

_STATUS = {Reason.BAD_ADDRESS: 400, Reason.PRIVATE_ADDRESS: 400}
_RETRY_SECONDS = 10
_LONGEST_TEXT = 50_000


class ExampleParameters(Matching, Listing):
    link = fields.String(
        required=True,
        validate=validators.Length(1, 4000),
        metadata=describe("The address of a public page."),
    )
    topics = fields.Integer(
        load_default=10,
        validate=validators.Range(0, 100),
        metadata=describe("How many of the page's topics to give."),
    )


@dataclass
class ExampleReply(SearchReply):
    title: str | None = None
    # The words that best tell this page from the indexed posts, as the page spells them.
    topics: list[str] = field(default_factory=list)


def _read(link: str) -> Extraction:
    try:
        with current_app.extensions["admission"].fetching(request.environ):
            found = current_app.extensions["link_reader"].read(link)
    except FetchError as error:
        message = f"The link can't be fetched: {error}"
        if error.reason == Reason.HOST_BUSY:
            abort(429, message, retry_after=_RETRY_SECONDS)
        abort(_STATUS.get(error.reason, 422), message)
    if found.failure:
        abort(422, f"The link's page can't be used: {FAILURES[found.failure]}")
    return found


@endpoint(
    blueprint,
    "/example",
    query=ExampleParameters,
    reply=ExampleReply,
    formats=FORMATS,
    cached=False,
)
def example(given: dict[str, Any]) -> Response:
    """Fetch a page and find posts like it. Nothing is stored."""
    limit_rate("example", workspace().settings.server.examples_per_minute)
    page = _read(given["link"])
    title, text = page.title or "", page.text[:_LONGEST_TEXT]
    reading = reading_of(given, exact=False, titles_only=False)

    def find(index: Snapshot, scope: Scope, listed: Listed) -> ExampleReply:
        reply = answers.like_text(workspace(), index, title, text, reading, scope, listed)
        topics = answers.topics_of(index, title, text, given["topics"])
        return ExampleReply(**vars(reply), title=page.title, topics=topics)

    with turn():
        return listing_response(given, f"posts like {given['link']}", find)
