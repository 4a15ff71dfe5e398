"""Sending a list of posts as JSON, CSV or Atom."""

from collections.abc import Callable
from typing import Any

from flask import Response

from techtrends.answers.search import Listed, SearchReply
from techtrends.effort import checkpoint
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.web.api import MOST_RESULTS, json_response, page_url, snapshot_of
from techtrends.web.atom import atom_response
from techtrends.web.parameters import listed_of, scope_of
from techtrends.web.spreadsheet import csv_response

FORMATS = ("text/csv", "application/atom+xml")
_COLUMNS = (
    *("id", "source", "source_id", "title", "url", "discussion", "time", "votes", "comments"),
    *("popularity", "similarity", "snippet", "story", "story_size"),
)


def listing_response(
    given: dict[str, Any], title: str, find: Callable[[Snapshot, Scope, Listed], SearchReply]
) -> Response:
    listed = listed_of(given)
    checkpoint(costly=listed.limit > MOST_RESULTS)
    index = snapshot_of(listed.cursor)
    reply = find(index, scope_of(index, given), listed)
    if reply.next:
        reply.next = page_url(cursor=reply.next)
    if given["format"] == "atom":
        return atom_response(title, reply, listed.by_story, index.manifest.published)
    if given["format"] == "json":
        return json_response(reply)
    rows = (
        [
            *(getattr(result, column) for column in _COLUMNS),
            "; ".join(company.name for company in result.companies),
            "; ".join(result.events),
        ]
        for result in reply.results
    )
    response = csv_response("posts", [*_COLUMNS, "companies", "events"], rows)
    response.headers["X-Total-Count"] = str(reply.total)
    if reply.next:
        response.headers["Link"] = f'<{reply.next}>; rel="next"'
    return response
