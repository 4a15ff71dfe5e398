"""Asking every part the same question: on two cores for a while, if it proves to be a slow one."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index.comments.part import Part

Answer = TypeVar("Answer")

# A second thread pays where a part takes so long; below that, the two only wait for the GIL.
_SLOW_SECONDS = 0.0002
_TRIAL_PARTS = 2
# It passes no checkpoint, so nothing could pause it. A costly question goes on alone.
_HELPING_SECONDS = 0.3


def ask_each(
    queries: Iterable[tuple[Part, Query]], ask: Callable[[Part, Query], Answer]
) -> list[Answer]:
    """The answers, in order."""
    waiting = deque(enumerate(queries))
    answers: dict[int, Answer] = {}

    def ask_next() -> bool:
        try:
            place, (part, query) = waiting.popleft()
        except IndexError:
            return False
        answers[place] = ask(part, query)
        return True

    def help_out() -> None:
        while time.perf_counter() - started < _HELPING_SECONDS and ask_next():
            pass

    started, helping = time.perf_counter(), None
    with ThreadPoolExecutor(1) as helper:
        try:
            while ask_next():
                checkpoint()
                is_slow = time.perf_counter() - started > _SLOW_SECONDS * len(answers)
                if waiting and is_slow and len(answers) >= _TRIAL_PARTS and not helping:
                    helping = helper.submit(help_out)
        finally:
            waiting.clear()
    if helping:
        helping.result()
    return [answers[place] for place in range(len(answers))]
