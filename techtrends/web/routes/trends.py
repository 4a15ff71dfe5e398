from dataclasses import fields as fields_of
from typing import Any

from apiflask import APIBlueprint, fields, validators
from flask import Response

from techtrends.analysis.trends.buckets import INTERVALS
from techtrends.answers import trends as answers
from techtrends.answers.trends import MOST_QUERIES, TrendsReply
from techtrends.index.charts import Point
from techtrends.web.api import describe, endpoint, snapshot, workspace
from techtrends.web.parameters import (
    QUERY_HELP,
    QUERY_LENGTH,
    Matching,
    choice,
    reading_of,
    scope_of,
)
from techtrends.web.spreadsheet import csv_response

blueprint = APIBlueprint("trends", __name__)


class TrendsParameters(Matching):
    query = fields.List(
        fields.String(validate=QUERY_LENGTH),
        required=True,
        validate=validators.Length(1, MOST_QUERIES),
        metadata=describe(f"Repeat it to compare. {QUERY_HELP}"),
    )
    interval = choice(list(INTERVALS), "Calendar buckets in UTC; weeks begin on Monday.", "month")
    split = choice(["source"], "One series per query and source.")
    format = choice(["json", "csv"], "CSV has a row per series and bucket.", "json")


@endpoint(blueprint, "/trends", query=TrendsParameters, reply=TrendsReply, formats=["text/csv"])
def trends(given: dict[str, Any]) -> TrendsReply | Response:
    """Chart how often queries match, as a share of all posts."""
    reply = answers.trends(
        workspace(),
        snapshot(),
        given["query"],
        given["interval"],
        reading_of(given, exact=True, titles_only=True),
        scope_of(snapshot(), given),
        split=given["split"] == "source",
    )
    if given["format"] == "json":
        return reply
    header = [
        "query",
        "source",
        *(field.name for field in fields_of(Point)),
        "break",
        "min",
        "as_of",
    ]
    rows = (
        [
            *(series.query, series.source, *vars(point).values()),
            "; ".join(
                f"{change.source}: {change.cause}"
                for change in reply.break_causes
                if point.start <= change.date <= point.end
                and series.source in (None, change.source)
            ),
            *(reply.min, reply.as_of),
        ]
        for series in reply.series
        for point in series.points
    )
    return csv_response("trends", header, rows)
