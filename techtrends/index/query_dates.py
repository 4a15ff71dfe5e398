"""The days that a query's `after:` and `before:` leave."""

from datetime import date

from techtrends.index.operators import AFTER, BEFORE
from techtrends.index.query import Field, Node, required_parts
from techtrends.times import day_of


def days_of(node: Node) -> tuple[int | None, int | None]:
    """The first and last day that every match lies within, both inclusive."""
    parts = required_parts(node)

    def days(name: str) -> list[int]:
        named = (part for part in parts if isinstance(part, Field) and part.name == name)
        return [day_of(date.fromisoformat(part.value)) for part in named]

    return max(days(AFTER), default=None), min((day - 1 for day in days(BEFORE)), default=None)
