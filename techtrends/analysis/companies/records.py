"""What the base holds and what the linker returns."""

from typing import NamedTuple


class Mention(NamedTuple):
    """A span of text that names a company."""

    # The id in the base or of a startup with a batch tag; None for any other firm outside it.
    company: str | None
    # The base's short name, or the name as written for a firm outside the base.
    name: str
    # Character offsets, end excluded; a possessive 's is outside the span.
    start: int
    end: int
    confidence: float
