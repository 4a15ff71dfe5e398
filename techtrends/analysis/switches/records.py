"""What the reader finds."""

from typing import NamedTuple


class Switch(NamedTuple):
    old: str
    new: str
    # In the text: the sentence, or the two that say it together, and each end's name.
    start: int
    end: int
    old_start: int
    old_end: int
    new_start: int
    new_end: int
    # Whether one clause names both ends, and the writer is who switched.
    is_plain: bool
