"""The parts of a round that failed while the rest went on."""

from collections.abc import Iterator
from contextlib import contextmanager

from techtrends.crawler.failures import FetchError
from techtrends.crawler.sources.base import Batch, Context

_KEY = "setbacks"


class Setbacks:
    """A part that fails once is a warning. One that fails in two rounds running is a problem."""

    def __init__(self, context: Context) -> None:
        self._earlier = context.recall(_KEY, [])
        self.errors: dict[str, FetchError] = {}

    @contextmanager
    def part(self, what: str, if_passing: bool = False) -> Iterator[None]:
        """`what` says what did not happen if the block fails. With `if_passing`, refusals raise."""
        try:
            yield
        except FetchError as error:
            if if_passing and not error.may_pass:
                raise
            self.errors[what] = error

    def report(self) -> Batch:
        def told(is_lasting: bool) -> str | None:
            parts = [what for what in self.errors if (what in self._earlier) == is_lasting]
            return "; ".join(f"{what}: {self.errors[what]}" for what in parts) or None

        return Batch(remember={_KEY: list(self.errors)}, warning=told(False), problem=told(True))
