from typing import Any
from urllib.parse import urlencode

from apiflask import APIBlueprint, fields, validators
from flask import Response, request, url_for
from typing_extensions import TypedDict

from techtrends.answers import stories as answers
from techtrends.answers.reading import scope_notices
from techtrends.answers.stories import Rank, Story, StoryDetails
from techtrends.errors import NotFound
from techtrends.store import stories
from techtrends.times import date_of
from techtrends.web.api import LARGEST_ID, describe, endpoint, limit_field, snapshot, workspace
from techtrends.web.parameters import Filters, scope_of

blueprint = APIBlueprint("stories", __name__)


class StoryParameters(Filters):
    min_size = fields.Integer(
        load_default=1,
        validate=validators.Range(1, LARGEST_ID),
        metadata=describe("Only stories with at least this many posts."),
    )
    limit = limit_field()
    cursor = fields.String(
        load_default=None,
        validate=validators.Regexp(
            r"^[0-9]{1,10}\.[0-9]{1,10}$", error="Take it from a reply's 'next'."
        ),
        metadata=describe("Where to go on; follow 'next' rather than making one."),
    )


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
    index, limit = snapshot(), given["limit"]
    scope = answers.with_window(index, scope_of(index, given))
    after = Rank(*map(int, given["cursor"].split("."))) if given["cursor"] else None
    ranks, total = answers.ranked(index, scope, given["min_size"], after, limit + 1)
    with workspace().db.read() as connection:
        found = [answers.story_of(connection, index, rank.story) for rank in ranks[:limit]]
    first, last = (
        None if day is None else date_of(day).isoformat()
        for day in (scope.first_day, scope.last_day)
    )
    following = None
    if len(ranks) > limit:
        # The window is written out, so that it stays put when newer posts are published.
        pinned = {"from": first, "to": last, "cursor": "{}.{}".format(*ranks[limit - 1])}
        parameters = urlencode(request.args.to_dict(flat=False) | pinned, doseq=True)
        following = f"{request.script_root}{request.path}?{parameters}"
    return {
        "from": first,
        "to": last,
        "total": total,
        "results": [story for story in found if story],
        "next": following,
        "notices": scope_notices(index, scope),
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
