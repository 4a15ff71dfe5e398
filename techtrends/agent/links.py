"""Addresses at which a person sees what a tool replied."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from techtrends.agent.quoting import label
from techtrends.answers.request import Request
from techtrends.library import TechTrends


def page(tt: TechTrends, path: str, **state: Any) -> str:
    given = {name.removesuffix("_"): value for name, value in state.items() if value}
    query = urlencode(given, doseq=True, safe=":")
    return f"{tt.workspace.settings.server.url}/explore{path}?{query}".removesuffix("?")


def post_page(tt: TechTrends, post: int) -> str:
    return page(tt, f"/post/{post}")


def origin(tt: TechTrends, item: Any) -> str | None:
    """Where a comment, job or sentence was written, or else our page of its post."""
    if item.discussion:
        return label(item.discussion)
    return None if item.post is None else post_page(tt, item.post)


def explorer(tt: TechTrends, queries: Sequence[str], path: str = "", /, **state: Any) -> str:
    """The page reads text as a search box does, and has its own defaults. This undoes both."""
    whole, literal = [], []
    for query in (query.strip() for query in queries):
        meant = tt.interpret(query).queries
        whole.append(f"({query})" if len(meant) > 1 else query)
        literal += whole[-1:] * any(each.topics for each in meant)
    state["source"] = state.get("source") or "all"
    state["range"] = not state.get("from_") and "all"
    state["in_"] = state.get("in_") != "title" and state.get("in_")
    return page(tt, path, query=whole, literal=literal, **state)


def as_read(queries: Sequence[str], reply: Any) -> list[str]:
    return [each.query for each in reply.interpreted] if reply.interpreted else list(queries)


def not_on_page(asked: Request[Any], *names: str) -> str | None:
    """A caveat, if any of these parameters was given, for which the linked page has no control."""
    lost = ", ".join(name for name, _ in asked.given() if name in names)
    return f"The linked page can't be narrowed by {lost}, so it shows more." if lost else None
