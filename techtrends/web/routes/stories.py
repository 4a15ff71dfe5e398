from typing import Any

from apiflask import APIBlueprint, fields, validators
from flask import Response, url_for
from typing_extensions import TypedDict

from techtrends.answers import stories as answers
from techtrends.answers.outages import outage_notices
from techtrends.answers.reading import scope_notices
from techtrends.answers.stories import Story, StoryDetails
from techtrends.errors import NotFound
from techtrends.store import stories
from techtrends.times import date_of
from techtrends.web.api import (
    LARGEST_ID,
    describe,
    endpoint,
    limit_field,
    page_url,
    snapshot,
    snapshot_of,
    workspace,
)
from techtrends.web.parameters import Filters, cursor_field, cursor_of, scope_of

blueprint = APIBlueprint("stories", __name__)


class StoryParameters(Filters):
    min_size = fields.Integer(
        load_default=1,
        validate=validators.Range(1, LARGEST_ID),
        metadata=describe("Only stories with at least this many posts."),
    )
    limit = limit_field()
    cursor = cursor_field()


StoryList = TypedDict(
    "StoryList",
    {
        "from": str | None,
        "to": str | None,
        "total": int,
        "results": list[Story],
        "next": str | None,
        "notices": list[str],
    },
)


@endpoint(blueprint, "/stories", query=StoryParameters, reply=StoryList)
def list_stories(given: dict[str, Any]) -> StoryList:
    """The stories of a window by combined popularity; by default, of the newest week of data."""
    cursor = cursor_of(given)
    index = snapshot_of(cursor)
    asked = scope_of(index, given)
    scope = answers.with_window(index, asked)
    page = answers.ranked(index, scope, given["min_size"], cursor, given["limit"])
    with workspace().db.read() as connection:
        found = [answers.story_of(connection, index, story) for story in page.ids]
    first, last = (
        None if day is None else date_of(day).isoformat()
        for day in (scope.first_day, scope.last_day)
    )
    # The window is written out, so that it stays put when newer posts are published.
    following = page_url(**{"from": first, "to": last}, cursor=page.next) if page.next else None
    return {
        "from": first,
        "to": last,
        "total": page.total,
        "results": [story for story in found if story],
        "next": following,
        "notices": scope_notices(index, scope) + outage_notices(workspace(), index, asked),
    }


@endpoint(blueprint, "/stories/<int:id>", reply=StoryDetails)
def story(id: int) -> StoryDetails | Response:
    """One story: its posts in order of time, what they share, and earlier discussions.

    The id of a story that was merged into another redirects there.
    """
    with workspace().db.read() as connection:
        if 0 < id < LARGEST_ID and (details := answers.details_of(connection, snapshot(), id)):
            return details
        successor = stories.current_id(connection, id)
    if successor == id:
        raise NotFound(f"There is no story with the id {id}.")
    return Response(status=301, headers={"Location": url_for(".story", id=successor)})
