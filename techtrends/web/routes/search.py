from typing import Any

from apiflask import APIBlueprint, fields, validators
from flask import Response

from techtrends.answers import search as answers
from techtrends.answers.search import SearchReply
from techtrends.errors import InvalidInput
from techtrends.web.api import LARGEST_ID, describe, endpoint, workspace
from techtrends.web.listings import FORMATS, listing_response
from techtrends.web.parameters import QUERY_HELP, QUERY_LENGTH, Listing, Matching, reading_of

blueprint = APIBlueprint("search", __name__)


class SearchParameters(Matching, Listing):
    query = fields.String(load_default=None, validate=QUERY_LENGTH, metadata=describe(QUERY_HELP))
    id = fields.Integer(
        load_default=None,
        validate=validators.Range(0, LARGEST_ID),
        metadata=describe("Instead of a query: find posts like this one."),
    )


@endpoint(blueprint, "/search", query=SearchParameters, reply=SearchReply, formats=FORMATS)
def search(given: dict[str, Any]) -> Response:
    """Search posts, or find those like one of them."""
    query, post_id = given["query"], given["id"]
    if (query is None) == (post_id is None):
        raise InvalidInput("Give one of the parameters 'query' and 'id'.")
    reading = reading_of(given, exact=given["format"] == "atom", titles_only=False)
    find = answers.by_query if post_id is None else answers.like_post
    return listing_response(
        given,
        query or f"posts like post {post_id}",
        lambda index, *how: find(workspace(), index, query or post_id, reading, *how),
    )
