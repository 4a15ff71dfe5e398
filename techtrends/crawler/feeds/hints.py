"""What a feed and its server say about asking again."""

import re
from collections.abc import Mapping
from typing import Any

from requests.utils import parse_dict_header

from techtrends.crawler.feeds.schedule import Hints
from techtrends.crawler.http import HttpReply
from techtrends.formats import fields
from techtrends.times import DAY

_PERIODS = {
    "hourly": 3600,
    "daily": DAY,
    "weekly": 7 * DAY,
    "monthly": 30 * DAY,
    "yearly": 365 * DAY,
}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def hints_in(channel: Mapping[str, Any], document: bytes) -> Hints:
    """From `<ttl>`, the syndication module, `<skipHours>` and `<skipDays>`."""
    minutes = fields.number(channel.get("ttl")) or 0
    period = _PERIODS.get(str(channel.get("sy_updateperiod")).lower(), 0)
    updates = max(fields.number(channel.get("sy_updatefrequency")) or 1, 1)
    hours = {int(hour) % 24 for hour in _listed(document, b"skipHours") if hour.isdecimal()}
    names = {name[:3].lower() for name in _listed(document, b"skipDays")}
    days = [number for number, name in enumerate(_WEEKDAYS) if name in names]
    # A feed that skips all times can't mean it.
    return Hints(
        max(60 * minutes, period // updates),
        sorted(hours) if len(hours) < 24 else [],
        days if len(days) < 7 else [],
    )


def _listed(document: bytes, element: bytes) -> list[str]:
    """feedparser keeps only the last value of such a list."""
    inside = document.partition(b"<%s>" % element)[2][:4000].partition(b"</%s>" % element)[0]
    return re.findall(r">\s*(\w+)\s*</", inside.decode("latin-1"))


def lifetime_of(reply: HttpReply, now: int) -> int | None:
    """For how long the reply is fresh from its making (RFC 9111, 4.2.1), if it says so."""
    directives = parse_dict_header(reply.headers.get("Cache-Control", "").lower())
    if {("no-cache", None), ("no-store", None)} & directives.items():
        return 0
    if (max_age := fields.number(directives.get("max-age"))) is not None:
        return max_age
    if "Expires" in reply.headers:
        return max(int(reply.seconds_until("Expires", now) or 0), 0)
    return None
