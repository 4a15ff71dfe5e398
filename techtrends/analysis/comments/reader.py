"""All that the index needs of a comment's text."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from techtrends.analysis.comments.chunks import LINE_BREAK, ChunkTable, Spot
from techtrends.analysis.comments.names import company_names, topic_names
from techtrends.analysis.comments.senses import PROSE_MODEL, ProseUse, is_meant
from techtrends.analysis.companies.base import linker_version
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.tokens import as_typed, tokens
from techtrends.preprocess.urls import site_of
from techtrends.versions import VERSIONS

# In chunks to either side: the two nearest words (spaces may come in runs), the longest excepted
# phrase, and the words that tell the subject.
_SLOT_REACH = 4
_PHRASE_REACH = 3
_SUBJECT_REACH = 10
_EDGE = (LINE_BREAK, LINE_BREAK)
# An address inside another, as in an archive's, is no link of its own.
_HOST = re.compile(
    r"://(?:(?<=(?<![/=])http://)|(?<=(?<![/=])https://))(?:[\w.:%-]{1,100}@)?([\w.-]+)",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    # The tokens, joined by spaces.
    words: str
    topics: set[str]
    companies: set[str]
    # The hosts that it links to, as `site_of` writes them.
    sites: set[str]


def reader_edition(topics: Topics) -> str:
    """Changes whenever a reader with these topics and the same companies might read differently."""
    model = hashlib.sha256(PROSE_MODEL.read_bytes()).hexdigest()[:12]
    return f"{VERSIONS['prose']}.{model}.{topics.digest}.{linker_version()}"


def plain_reading(text: str) -> Reading:
    """With no topics and no companies."""
    text = as_typed(text)
    return _without_names(text, tokens(text))


def _without_names(text: str, words: list[str]) -> Reading:
    return Reading(" ".join(words), set(), set(), _sites(text) if "://" in text else set())


class CommentReader:
    """Make one for each process and keep it: it grows quicker as it meets the common words."""

    def __init__(self, topics: Topics, linker: Linker) -> None:
        self.names = [*topic_names(topics.names), *company_names(linker.names.every_name())]
        self.table = ChunkTable(self.names)
        self.topics, self._linker = topics, linker

    def __reduce__(self) -> tuple[Any, ...]:
        return CommentReader, (self.topics, self._linker)

    def read(self, text: str) -> Reading:
        reading, doubts = self.skim(text)
        for use in doubts:
            if is_meant(use):
                _ids(reading, use.name.kind).add(use.name.id)
        return reading

    def skim(self, text: str) -> tuple[Reading, Iterable[ProseUse]]:
        """What is certain, and the uses of doubtful names that the reading still lacks."""
        text = as_typed(text)
        words = tokens(text)
        reading = _without_names(text, words)
        chunks, places = self.table.search(text, words, reading.words)
        doubtful = []
        for place in places:
            topics, companies, spots = self.table.notes(chunks[place])
            reading.topics.update(topics)
            reading.companies.update(companies)
            for spot in spots:
                # Each "Google" might be the start of a dozen names.
                if spot.name.core not in reading.words:
                    continue
                if spot.name.is_doubtful:
                    doubtful.append((place, spot))
                elif self._stands(chunks, place, spot):
                    _ids(reading, spot.name.kind).add(spot.name.id)
        return reading, self._uses(reading, chunks, doubtful) if doubtful else ()

    def _uses(
        self, reading: Reading, chunks: list[str], spots: list[tuple[int, Spot]]
    ) -> Iterator[ProseUse]:
        certain = len(reading.topics), len(reading.companies)
        for place, spot in spots:
            name = spot.name
            if name.id not in _ids(reading, name.kind) and self._stands(chunks, place, spot):
                slot = self.slot(chunks, place, spot.shape)
                yield ProseUse(name, spot.written, slot, passage(chunks, place), *certain)

    def _stands(self, chunks: list[str], place: int, spot: Spot) -> bool:
        """Whether the whole name is there, and in no phrase that is about something else."""
        name = spot.name
        if not name.depends_on_neighbours:
            return True
        layout = self.table.layout
        if len(name.words) == 1:
            beside = map(layout, chunks[max(0, place - 1) : place + 2])
            if all(name.wary_of.isdisjoint(each.words) for each in beside):
                return True
        reach = max(_PHRASE_REACH, len(name.words))
        before, after = chunks[max(0, place - reach) : place], chunks[place : place + reach + 1]
        if name.verbatim:
            if name.verbatim not in " ".join(before + after):
                return False
            if not name.verbatim.replace(" ", "").isalnum():
                return True  # Its own punctuation would count as a break: Johnson & Johnson.
        words = [word for chunk in before for word in layout(chunk).words]
        first = len(words) + spot.word - name.anchor
        words += [word for chunk in after for word in layout(chunk).words]
        return first >= 0 and name.stands_at(tuple(words), first)

    def slot(self, chunks: list[str], place: int, shape: int) -> tuple[str, ...]:
        """The two shapes on either side of one in the chunk at `place`."""
        layout = self.table.layout
        own = layout(chunks[place]).shapes
        left, right = own[:shape], own[shape + 1 :]
        for step in range(1, _SLOT_REACH + 1):
            if len(left) < 2 and place >= step:
                left = layout(chunks[place - step]).shapes + left
            if len(right) < 2 and place + step < len(chunks):
                right += layout(chunks[place + step]).shapes
            if len(left) >= 2 and len(right) >= 2:
                break
        return (_EDGE + left)[-2:] + (right + _EDGE)[:2]


def passage(chunks: list[str], place: int) -> str:
    return " ".join(chunks[max(0, place - _SUBJECT_REACH) : place + _SUBJECT_REACH + 1])


def _sites(text: str) -> set[str]:
    return set(filter(None, [site_of(f"http://{host}") for host in _HOST.findall(text)]))


def _ids(reading: Reading, kind: str) -> set[str]:
    return reading.topics if kind == "topic" else reading.companies
