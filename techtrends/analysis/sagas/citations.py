"""The addresses that the threads of a saga cite."""

import re
from collections import Counter
from collections.abc import Iterable

_ADDRESS = re.compile(r"https?://[^\s<>()\[\]\"]*[\w/]")
# Any thread wanders off its subject, but seldom to the same place as another.
_LEAST_STORIES = 2


def often_cited(texts: Iterable[tuple[int, str]]) -> list[str]:
    """`texts` are what was written under the saga's stories, each with the story's id."""
    cited = {
        (story, address)
        for story, text in texts
        if "://" in text
        for address in _ADDRESS.findall(text)
    }
    counts = Counter(address for _, address in cited)
    return sorted(address for address, count in counts.items() if count >= _LEAST_STORIES)
