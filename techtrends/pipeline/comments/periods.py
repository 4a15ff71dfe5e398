"""The periods of which comments count as collected."""

from collections.abc import Iterator

from sqlalchemy import Connection

from techtrends.model import Period
from techtrends.store import coverage, jobs
from techtrends.store.comments import indexing
from techtrends.times import month_span
from techtrends.timespans import missing

# A hiring thread of this size, with this part of its month's comments, is all that was collected.
_WHOLE_THREAD, _NEARLY_ALL = 100, 0.6


def collected_periods(connection: Connection) -> list[Period]:
    """A file of hiring threads spans years, but is no sample of what people said in them."""
    periods = coverage.periods(connection, of="comments")
    if not any(period.method == "import" for period in periods):
        return periods
    bare = [*_bare_months(connection)]
    kept: list[Period] = []
    for period in periods:
        cuts = [
            (month.start, month.end)
            for month in bare
            if (month.source, month.method) == (period.source, period.method)
        ]
        spans = missing(cuts, period.start, period.end)
        kept += (period._replace(start=start, end=end) for start, end in reversed(spans))
    # Where nothing else is held, there is nothing to mistake them for.
    return kept or periods


def _bare_months(connection: Connection) -> Iterator[Period]:
    sizes = {thread.key: thread.comments for thread in jobs.candidates(connection).values()}
    for month, (source, name) in jobs.monthly_threads(connection).items():
        size, span = sizes.get((source, name), 0), month_span(month)
        most = round(size / _NEARLY_ALL)
        if size >= _WHOLE_THREAD and indexing.count_within(connection, span, most) < most:
            yield Period(source, *span, "import")
