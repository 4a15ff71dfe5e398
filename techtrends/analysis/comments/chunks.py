"""What a chunk, the text between two spaces, says by itself.

No token spans a space, and most chunks recur, so the latest ones are remembered.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from techtrends.analysis.comments.names import NameKind, ProseName
from techtrends.analysis.topics.senses import Use, is_mere_letter
from techtrends.preprocess.tokens import Span, fold, spans, token_pattern
from techtrends.preprocess.words import STOP_WORDS

# Stands for a line break among the chunks. It is ASCII, for speed, and nobody types it.
LINE_BREAK = "\x01"
_CHUNKS_REMEMBERED = 50_000
# Anything longer is code or data.
_LONGEST_CHUNK = 500
_MOST_SPOTS = 20
# The phrases of an anchor that is a name by itself: one that every text holds.
_ALONE = ("",)
_ADDRESS = re.compile(
    r"(?i:https?://)|\bwww\.|[\w.+-]*@[\w-]+\.\w|[\w.-]+\.(?:com|org|dev|edu|gov)/"
)
# A name that is part of a handle, a sum, a file's name or a host: @stripe, $3M, main.go, zig.news.
_OWNED_BEFORE = ("@", "#", "$", "€", "£", "\\", "=")
_SUFFIX = re.compile(r"\.[a-z]")


class ChunkLayout(NamedTuple):
    # The tokens, with the punctuation at either end, which no phrase reaches across.
    words: tuple[str, ...]
    # The tokens and all punctuation, with a class in place of each name and number.
    shapes: tuple[str, ...]


class Spot(NamedTuple):
    """Where a chunk has the anchor of a name that its neighbours must confirm."""

    name: ProseName
    written: str
    # Places in the chunk's layout.
    word: int
    shape: int


class Notes(NamedTuple):
    topics: tuple[str, ...]
    companies: tuple[str, ...]
    spots: tuple[Spot, ...]


class ChunkTable:
    def __init__(self, names: Iterable[ProseName]) -> None:
        self._by_anchor: dict[str, list[ProseName]] = defaultdict(list)
        self._uncased_anchors = set()
        for name in names:
            self._by_anchor[name.words[name.anchor]].append(name)
            if name.is_uncased:
                self._uncased_anchors.add(name.words[name.anchor])
        self._anchors = set(self._by_anchor)
        # The anchors that are no name by themselves.
        self._phrases = {
            anchor: [name.joined for name in found]
            for anchor, found in self._by_anchor.items()
            if all(len(name.words) > 1 for name in found)
        }
        self._finder = lru_cache(len(self._anchors))(_finder)
        self.notes = lru_cache(_CHUNKS_REMEMBERED)(self._notes)
        self.layout = lru_cache(_CHUNKS_REMEMBERED)(self._layout)

    def search(self, text: str, words: list[str], joined: str) -> tuple[list[str], list[int]]:
        """If some of the text's tokens may be names, its chunks and the places of theirs."""
        anchors = [
            anchor
            for anchor in self._anchors.intersection(words)
            for phrase in self._phrases.get(anchor, _ALONE)
            if phrase in joined
        ]
        if not anchors:
            return [], []
        text = text.replace("\n", f" {LINE_BREAK} ")
        folded = fold(text)
        starts = [
            found.start()
            for anchor in anchors
            if anchor in self._uncased_anchors or text.count(anchor) < folded.count(anchor)
            for found in self._finder(anchor).finditer(folded)
        ]
        # Folding can move a word, but never past a space.
        places, place, counted = set(), 0, 0
        for start in sorted(starts):
            place += folded.count(" ", counted, start)
            places.add(place)
            counted = start
        return _chunks(text) if places else [], sorted(places)

    def _notes(self, chunk: str) -> Notes:
        sure: dict[NameKind, tuple[str, ...]] = {"topic": (), "company": ()}
        unsettled = []
        for spot in islice(self.spots(chunk), _MOST_SPOTS):
            if spot.name.is_doubtful or spot.name.depends_on_neighbours:
                unsettled.append(spot)
            else:
                sure[spot.name.kind] += (spot.name.id,)
        return Notes(sure["topic"], sure["company"], tuple(unsettled))

    def spots(self, chunk: str) -> Iterator[Spot]:
        prose = _before_address(chunk)
        located = list(spans(prose))
        for place, span in enumerate(located):
            written = prose[span.start : span.end]
            for name in self._by_anchor.get(span.token, ()):
                if name.may_be(written, prose) and _stands_free(name, prose, located, place):
                    gaps = _gaps(prose, located)
                    marks = sum(map(bool, gaps[: place + 1]))
                    yield Spot(name, written, place + bool(gaps[0]), place + marks)

    def _layout(self, chunk: str) -> ChunkLayout:
        if chunk.isalpha() and chunk.isascii():
            return ChunkLayout((chunk.lower(),), (self._shape(chunk.lower(), chunk),))
        prose = _before_address(chunk)
        located = list(spans(prose))
        gaps = _gaps(prose, located)
        shapes = [gaps[0]]
        for (token, start, end), gap in zip(located, gaps[1:], strict=True):
            shapes += self._shape(token, prose[start:end]), gap
        words = [gaps[0], *[span.token for span in located]]
        if located and gaps[-1] != "'s":
            words.append(gaps[-1])
        if prose != chunk:
            words.append("LINK")
            shapes.append("LINK")
        return ChunkLayout(tuple(filter(None, words)), tuple(filter(None, shapes)))

    def _shape(self, token: str, written: str) -> str:
        if len(token) == 1 and written.isupper() and written != "I":
            return "LETTER"
        for name in self._by_anchor.get(token, ()):
            is_likely = name.grade == "usually" and written == name.spelling
            if len(name.words) == 1 and (is_likely or not name.is_doubtful):
                return name.kind.upper()
        if token[:1].isdigit():
            return "NUMBER"
        return token if written.islower() or token in STOP_WORDS else "CAPITAL"


def _finder(token: str) -> re.Pattern[str]:
    return re.compile(token_pattern(token))


def _chunks(text: str) -> list[str]:
    chunks = text.split(" ")
    if len(text) > _LONGEST_CHUNK and max(map(len, chunks)) > _LONGEST_CHUNK:
        return [chunk if len(chunk) <= _LONGEST_CHUNK else "" for chunk in chunks]
    return chunks


def _before_address(chunk: str) -> str:
    address = _ADDRESS.search(chunk) if "." in chunk or "://" in chunk else None
    return chunk[: address.start()] if address else chunk


def _gaps(chunk: str, located: list[Span]) -> list[str]:
    """One mark, or nothing, for what stands before each token and after the last."""
    ends, starts = [0, *[span.end for span in located]], [span.start for span in located]
    return [_mark(chunk[end:start]) for end, start in zip(ends, [*starts, len(chunk)], strict=True)]


def _mark(gap: str) -> str:
    if gap.startswith("'s"):
        return "'s"
    return "." if gap.strip(".!?…") != gap else gap[:1]


def _stands_free(name: ProseName, chunk: str, located: list[Span], place: int) -> bool:
    if len(name.words) > 1:
        return True
    _, start, end = located[place]
    before = chunk[start - 1 : start]
    if before in _OWNED_BEFORE or _SUFFIX.match(chunk, end):
        return False
    if before == "." and chunk[start].islower():
        return False
    if end - start == 1 and before in ("-", ":"):  # sh -c, APS-C, :D
        return False
    return not is_mere_letter(Use(chunk, located, place, place + 1, None))
