"""A message as people read it, in as much room as their service has."""

from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlsplit

from techtrends.model import thread_address
from techtrends.operate.delivery.markup import PlainMarkup, one_line, safe_link
from techtrends.operate.delivery.message import SpikeFigures, WatchMessage
from techtrends.plurals import counted
from techtrends.times import DAY, date_of

Item = dict[str, Any]

# Passages shrink, and then go, before any item is left out.
_PASSAGE_LENGTHS = (320, 140, 0)
_TITLE_LENGTH = 200
_NAME_LENGTH = 60
_SOURCES = {"hackernews": "Hacker News", "lobsters": "Lobsters", "reddit": "Reddit"}


def heading(message: WatchMessage) -> str:
    total = len(message.results) + message.more
    kinds = {"job" if "job" in item else item["kind"] for item in message.results}
    noun = kinds.pop() if len(kinds) == 1 and not message.more else "match"
    said = {
        "match": counted(total, f"new {noun}"),
        "digest": f"a digest of {counted(total, noun)}",
        "flood": f"a flood of {counted(total, noun)}",
        "backlog": f"{counted(total, noun)} that could not be sent earlier",
        "spike": _spike(message.spike) if message.spike else "a spike",
        "test": "a test from TechTrends",
    }
    return f"{_clipped(message.watch, _NAME_LENGTH)}: {said[message.kind]}"


def title_of(item: Item) -> str:
    if job := item.get("job"):
        said = job["company"], ", ".join(job["roles"][:3]), "; ".join(job["locations"][:3])
        if title := " · ".join(filter(None, (*said, job["remote"]))):
            return _clipped(title, _TITLE_LENGTH)
    unknown = "Untitled" if item["kind"] == "post" else "A thread whose post is not known yet"
    return _clipped(item["title"] or "", _TITLE_LENGTH) or unknown


def body(message: WatchMessage, markup: PlainMarkup, fits: Callable[[str], bool]) -> str:
    """The fullest that `fits`, or nothing. Only whole lines are left out, so no link is cut."""
    return next(filter(fits, _drafts(message, markup)), "")


def headed(message: WatchMessage, markup: PlainMarkup, limit: int) -> str:
    top = markup.strong(markup.text(heading(message))) + "\n\n"
    return top + body(message, markup, lambda draft: length_of(top + draft) <= limit)


def length_of(text: str) -> int:
    """As JavaScript counts, which is the most that a limit in characters can mean."""
    return len(text.encode("utf-16-le")) // 2


def _drafts(message: WatchMessage, markup: PlainMarkup) -> Iterator[str]:
    if message.kind == "test":
        query = markup.text(_clipped(message.query, _TITLE_LENGTH))
        yield f"This address works. New matches of {query} will arrive here."
        yield "This address works."
        return
    everything = len(message.results)
    # Better fewer, each with its passage, where some are left out anyway or one link leads to all.
    needs_passages = message.more or message.kind == "match"
    lengths = _PASSAGE_LENGTHS[:-1] if needs_passages else _PASSAGE_LENGTHS
    for length in lengths:
        yield _draft(message, markup, everything, length)
    for length in _PASSAGE_LENGTHS[1:]:
        for shown in range(everything, 0, -1):
            yield _draft(message, markup, shown, length)
    for item in message.results[:1]:
        yield from filter(None, [safe_link(item["discussion"] or item.get("url"))])


def _draft(message: WatchMessage, markup: PlainMarkup, shown: int, length: int) -> str:
    threads: dict[object, list[Item]] = {}
    for item in message.results[:shown]:
        threads.setdefault(_thread_of(item), []).append(item)
    blocks = ["\n".join(filter(None, _lines(each, markup, length))) for each in threads.values()]
    left_out = len(message.results) - shown + message.more
    if left_out and not message.spike:
        blocks.append(f"…and {left_out:,} more.")
    return "\n\n".join(blocks)


def _thread_of(item: Item) -> object:
    if "job" in item:
        return "job", item["id"]
    return item["id"] if item["kind"] == "post" else item["post"] or item["thread"]


def _lines(thread: list[Item], markup: PlainMarkup, length: int) -> Iterator[str]:
    """A post if it matches, and then those of its comments that do."""
    thread = sorted(thread, key=lambda item: (item["kind"] != "post", item["time"]))
    first = thread[0]
    yield markup.title(markup.text(title_of(first)))
    if first["kind"] != "post" and "job" not in first and length:
        source, _, id_ = first["thread"].partition(":")
        link = safe_link(thread_address(source, id_))
        yield from markup.details([], {link: f"thread on {_SOURCES[source]}"} if link else {})
    for item in thread:
        if length and item["snippet"] != item["title"] and (passage := _passage(item, length)):
            yield markup.quotation(markup.text(passage))
        links = {link: markup.text(label) for link, label in _links(item, with_article=length > 0)}
        yield from markup.details([markup.text(fact) for fact in _facts(item)], links)


def _facts(item: Item) -> Iterator[str]:
    if item["kind"] != "post":
        yield f"by {_clipped(item['author'] or 'someone', _NAME_LENGTH)}"
        return
    source, channel = item["source"], item["channel"]
    place = f"r/{channel}" if source == "reddit" and channel else _SOURCES.get(source, channel)
    yield f"on {_clipped(place or source, _NAME_LENGTH)}"
    for count, noun in ((item["votes"], "vote"), (item["comments"], "comment")):
        if count is not None:
            yield counted(count, noun)


def _links(item: Item, with_article: bool) -> Iterator[tuple[str, str]]:
    discussion, article = safe_link(item["discussion"]), safe_link(item.get("url"))
    if discussion:
        yield discussion, "thread" if item["kind"] == "post" else "read it"
    if article and article != discussion and (with_article or not discussion):
        yield article, urlsplit(article).netloc.removeprefix("www.")


def _passage(item: Item, length: int) -> str:
    """Where it is too long, the part around the first match."""
    text = item["snippet"]
    match = item["highlights"][0][0] if item["highlights"] else 0
    start = text.rfind(" ", 0, max(min(match - length // 3, len(text) - length + 1), 0)) + 1
    # Text in some scripts has no spaces to start at.
    start = start if match - start < length * 2 // 3 or len(text) <= length else match - length // 3
    return _clipped(("…" if start else "") + text[start:], length)


def _clipped(text: str, length: int) -> str:
    text = one_line(text)
    if len(text) <= length:
        return text
    space = text.rfind(" ", length * 3 // 4, length)
    return text[: space if space > 0 else length - 1] + "…"


def _spike(spike: SpikeFigures) -> str:
    usual = f"about {spike.expected:,.0f}" if spike.expected >= 1 else "less than one"
    day = date_of(spike.start // DAY)
    return f"a spike of {counted(spike.count, 'match')} on {day}, where {usual} is usual"
