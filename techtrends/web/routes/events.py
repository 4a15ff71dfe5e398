"""`/events`: one row for each company, event and story."""

from dataclasses import astuple, dataclass
from dataclasses import fields as dataclass_fields
from datetime import date
from typing import Any
from urllib.parse import urlencode

from apiflask import APIBlueprint, fields, validators
from flask import Response, request, url_for
from sqlalchemy import Connection

from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.effort import checkpoint
from techtrends.store import companies, documents
from techtrends.store.company_news import CompanyEvent, EventFilter, company_events
from techtrends.times import DAY, day_of, iso_time
from techtrends.web.api import Window, describe, endpoint, workspace
from techtrends.web.parameters import choice
from techtrends.web.spreadsheet import csv_response

blueprint = APIBlueprint("events", __name__)

PAGE_SIZE = 50
_MANY_ROWS = 1000
_CURSOR = r"^[0-9]{1,12}:[0-9]{1,12}:[a-z]+:"


class EventParameters(Window):
    company = fields.String(
        load_default="",
        validate=validators.Length(max=200),
        metadata=describe("An id or any name of a company, in the base or outside it."),
    )
    event = fields.List(
        fields.String(validate=validators.OneOf(EVENT_NAMES)),
        load_default=list,
        metadata=describe("Kinds of event; repeat it for several."),
    )
    limit = fields.Integer(
        load_default=None,
        validate=validators.Range(1, 200),
        metadata=describe(f"Rows to return; by default {PAGE_SIZE} in JSON and all in CSV."),
    )
    cursor = fields.String(
        load_default=None,
        validate=validators.Regexp(_CURSOR, error="Not a cursor; follow `next` as it is."),
        metadata=describe("Where a page starts, as `next` gives it."),
    )
    format = choice(["json", "csv"], "CSV has the same columns.", "json")


@dataclass
class EventRow:
    time: str
    event: str
    company: str | None
    company_name: str
    sentence: str
    confidence: float
    story: int | None
    posts: int
    post: int
    title: str
    url: str | None
    discussion: str | None


@dataclass
class EventPage:
    total: int
    results: list[EventRow]
    next: str | None


@endpoint(blueprint, "/events", query=EventParameters, reply=EventPage, formats=["text/csv"])
def list_events(given: dict[str, Any]) -> EventPage | Response:
    """Business events by company, newest first."""
    as_table = given["format"] == "csv"
    wanted = window_filter(given["first"], given["last"])._replace(events=given["event"])
    with workspace().db.read() as connection:
        if typed := given["company"].strip():
            company_id = companies.resolve_company(connection, typed)
            wanted = wanted._replace(
                company_id=company_id, company_name=None if company_id else typed
            )
        found = company_events(connection, wanted)
        limit = given["limit"] or (len(found) if as_table else PAGE_SIZE)
        page = event_page(connection, found, limit, request.args.to_dict(False), given["cursor"])
    if as_table:
        header = [column.name for column in dataclass_fields(EventRow)]
        return csv_response("events", header, map(astuple, page.results))
    return page


def window_filter(first: date | None, last: date | None) -> EventFilter:
    return EventFilter(day_of(first or date.min) * DAY, (day_of(last or date.max) + 1) * DAY)


def event_page(
    connection: Connection,
    found: list[CompanyEvent],
    limit: int,
    parameters: dict[str, Any],
    cursor: str | None = None,
) -> EventPage:
    """`parameters` are those with which `/events` gives the same list."""
    remaining = found
    if cursor:
        time, post_id, name, subject = cursor.split(":", 3)
        remaining = [e for e in found if e.position < (int(time), int(post_id), name, subject)]
    shown, following = remaining[:limit], None
    if len(remaining) > limit:
        parameters = parameters | {"cursor": ":".join(map(str, shown[-1].position))}
        address = url_for("events.list_events", _external=True)
        following = f"{address}?{urlencode(parameters, doseq=True)}"
    checkpoint(costly=len(shown) > _MANY_ROWS)
    posts = documents.listings(connection, [event.clearest.post for event in shown])
    rows = [
        EventRow(
            iso_time(first.time),
            first.event,
            first.company,
            clearest.company_name,
            clearest.sentence,
            round(clearest.confidence, 3),
            story,
            count,
            post.id,
            post.title,
            post.url,
            post.discussion,
        )
        for (first, clearest, story, count), post in zip(shown, posts, strict=True)
    ]
    return EventPage(len(found), rows, following)
