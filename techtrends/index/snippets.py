"""Excerpts that show why a post matched."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from os.path import commonprefix

from techtrends.preprocess.passages import LENGTH, Passages
from techtrends.preprocess.tokens import spans, tokens
from techtrends.preprocess.words import STOP_WORDS, base_form

_MOST_WORDS = 12
# Of each word, and of all words together.
_PLACES_TRIED, _ALL_PLACES_TRIED = 12, 24
_OPENINGS_TRIED = 4
_SHORTEST_ROOT = 4

Highlights = list[tuple[int, int]]


class Highlighter:
    def __init__(self, typed: Iterable[str], exact: bool) -> None:
        words = set(typed)
        words = (words - STOP_WORDS) or words
        self._form = (lambda token: token) if exact else base_form
        self._wanted = {self._form(word) for word in words}
        # Finding likely places by the words' beginnings is far cheaper than tokenising a page.
        roots = {commonprefix([word, self._form(word)]) or word for word in words}  # noqa: RUF071
        longest = sorted(roots, key=lambda root: (-len(root), root))[:_MOST_WORDS]
        self._likely = [_beginning(root, is_whole=root in words, exact=exact) for root in longest]
        # What lies between spaces and could be one of the words, with accents or without.
        heads = "".join(f"{re.escape(head)}|" for head in {w[:2] for w in words | self._wanted})
        self._promising = re.compile(rf"(?<!\S)\S*?(?i:{heads}[^\s -~])\S*")

    def highlights(self, text: str) -> Highlights:
        """Where the query's words stand, in characters, with the end excluded."""
        if not self._wanted:
            return []
        return [
            (chunk.start() + start, chunk.start() + end)
            for chunk in self._promising.finditer(text)
            for token, start, end in spans(chunk[0])
            if self._form(token) in self._wanted
        ]

    def snippet(self, title: str, text: str) -> tuple[str, Highlights]:
        """The prose with most of the query's words; failing that, the text's opening."""
        passages = Passages(title, text)
        if len(text) <= LENGTH and "\n" not in text:
            best = passages.anything_at(0) or title
        else:
            best = self._best(passages, title, text) or _opening(passages, title) or title
        return best, self.highlights(best)

    def _best(self, passages: Passages, title: str, text: str) -> str | None:
        # The one letter whose lower case is longer would shift every place after it.
        lowered = text.replace("İ", "I").lower() if self._likely else ""
        places = [list(islice(_places(word, lowered), _PLACES_TRIED)) for word in self._likely]
        # The passage with the most words is likeliest to be at the rarest.
        places = sorted(filter(None, places), key=len)
        tried = [place for of_word in places for place in of_word][:_ALL_PLACES_TRIED]
        starts = dict.fromkeys(map(passages.start_for, tried))
        promise = {start: self._variety(lowered[start : start + LENGTH]) for start in starts}
        best, most = None, 0
        for start in sorted(promise, key=lambda start: (-promise[start], start)):
            if promise[start] <= most:
                break
            if (found := passages.prose_at(start)) and self._variety(found.lower()) > most:
                best, most = found, self._variety(found.lower())
        if best or not promise or self._variety(title.lower()):
            return best
        # Only code, a table or a list can show why this post matched.
        return passages.anything_at(max(promise, key=promise.__getitem__))

    def _variety(self, lowered: str) -> int:
        return sum(word.search(lowered) is not None for word in self._likely)


def _beginning(root: str, is_whole: bool, exact: bool) -> re.Pattern[str]:
    """A short word begins too many others to be sought as a prefix.

    The pattern opens with the word itself, which lets the search skip ahead to it.
    """
    word = re.escape(root)
    if not (root.isascii() and root[0].isalnum()):
        return re.compile(word)
    ends = is_whole and (exact or len(root) < _SHORTEST_ROOT)
    ending = ("" if exact else "s?") + "(?![a-z0-9+#])" if ends else ""
    return re.compile(f"{word}(?<![a-z0-9]{word}){ending}")


def _places(word: re.Pattern[str], lowered: str) -> Iterator[int]:
    """One place in each stretch of text, so that a menu can't use up the tries."""
    place = 0
    while found := word.search(lowered, place):
        yield found.start()
        line_end = lowered.find("\n", found.end(), found.end() + LENGTH // 2)
        place = line_end if line_end > 0 else found.end() + LENGTH // 2


def _opening(passages: Passages, title: str) -> str | None:
    """Short lines, and those with no word of the title, are mostly the site's own."""
    subject = [word for word in tokens(title) if len(word) > 2 and word not in STOP_WORDS]
    longest = ""
    for passage in islice(passages.openings(), _OPENINGS_TRIED):
        if len(passage) > LENGTH // 3 and any(map(passage.lower().__contains__, subject)):
            return passage
        longest = max(longest, passage, key=len)
    return longest or passages.prose_at(0)
