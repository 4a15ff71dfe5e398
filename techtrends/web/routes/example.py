from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from apiflask import APIBlueprint, fields, validators
from flask import Response, abort

from techtrends.answers import search as answers
from techtrends.answers.search import Listed, SearchReply
from techtrends.crawler.failures import FetchError, Reason
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.web.api import describe, endpoint, workspace
from techtrends.web.limits import limit_rate, one_of_a_few
from techtrends.web.listings import FORMATS, listing_response
from techtrends.web.parameters import Listing, Matching, reading_of
from techtrends.workspace import Workspace

if TYPE_CHECKING:
    from techtrends.crawler.fetcher import Fetcher
    from techtrends.preprocess.extraction import Extraction

blueprint = APIBlueprint("example", __name__)

_STATUS = {Reason.BAD_ADDRESS: 400, Reason.PRIVATE_ADDRESS: 400, Reason.HOST_BUSY: 429}
_EXTRACTION_SECONDS = 5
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


@cache
def _fetcher(owner: Workspace) -> "Fetcher":
    from techtrends.crawler.fetcher import Fetcher

    return Fetcher(owner.settings.fetch, owner.settings.data)


def _read(link: str) -> "Extraction":
    from techtrends.preprocess.extraction import FAILURES, extract

    try:
        page = _fetcher(workspace()).fetch(link.strip())
    except FetchError as error:
        abort(_STATUS.get(error.reason, 422), f"The link can't be fetched: {error}")
    found = extract(page.html, page.url, _EXTRACTION_SECONDS)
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
    with one_of_a_few():
        page = _read(given["link"])
    title, text = page.title or "", page.text[:_LONGEST_TEXT]
    reading = reading_of(given, exact=False, titles_only=False)

    def find(index: Snapshot, scope: Scope, listed: Listed) -> ExampleReply:
        reply = answers.like_text(workspace(), index, title, text, reading, scope, listed)
        topics = answers.topics_of(index, title, text, given["topics"])
        return ExampleReply(**vars(reply), title=page.title, topics=topics)

    return listing_response(given, f"posts like {given['link']}", find)
