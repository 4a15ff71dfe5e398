"""Values from a source's reply, where any field may be absent, null or of the wrong type."""

import html
import re
from typing import Any
from urllib.parse import urljoin, urlsplit

from techtrends.preprocess.markup import fragment_text
from techtrends.times import DAY

MAX_TITLE = 1000
MAX_BODY = 50_000
# Earlier dates are placeholders, such as 0 or the year 1.
EARLIEST = 631152000  # 1990
_ENTITY = re.compile(r"&#?\w{1,8};")


def text(value: Any, limit: int = MAX_BODY) -> str | None:
    if not isinstance(value, str):
        return None
    # JSON can carry half a surrogate pair, which cannot be stored.
    return value[:limit].encode(errors="replace").decode().replace("\0", "").strip() or None


def line(value: Any) -> str | None:
    return " ".join((text(value, MAX_TITLE) or "").split()) or None


def unescaped(value: str) -> str:
    """Whole entities only, so that "?a=1&copy=2" stays as it is."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)


def escaped_line(value: Any) -> str | None:
    """A title with entities. What looks like a tag in it is its subject, and stays."""
    return line(unescaped(line(value) or ""))


def html_text(value: Any) -> str | None:
    markup = text(value, 4 * MAX_BODY)
    return text(fragment_text(markup)) if markup else None


def number(value: Any) -> int | None:
    try:
        whole = int(float(value))
    except (TypeError, ValueError, OverflowError):
        return None
    return whole if abs(whole) < 2**40 else None


def count(value: Any) -> int | None:
    """Sites write -1 for a count that they do not have."""
    whole = number(value)
    return None if whole is None or whole < 0 else whole


def moment(value: Any, now: int) -> int | None:
    """Seconds since 1970, no later than now. None where the value cannot be a post's time."""
    seconds = number(value)
    return min(seconds, now) if seconds and EARLIEST <= seconds <= now + DAY else None


def address(value: Any, base: str = "") -> str | None:
    """An http(s) address; a `javascript:` one, for example, must never reach a page.

    A relative one takes neither the password nor the query of `base`, which may be a private feed.
    """
    given = text(value, 8000)
    if not given:
        return None
    try:
        url = given if urlsplit(given).scheme else urljoin(_without_secrets(base), given)
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.hostname else None


def _without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()


def records(values: list[Any]) -> list[dict[str, Any]]:
    return [value for value in values if isinstance(value, dict)]
