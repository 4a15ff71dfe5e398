"""Where a query's words, topics, companies and sites stand in a comment."""

import re
from collections.abc import Iterator

from techtrends.answers.request import Desk
from techtrends.index.query import Field, Node, Term, required_parts, wanted
from techtrends.preprocess.excerpts import Mark
from techtrends.preprocess.tokens import spans, tokens
from techtrends.preprocess.words import STOP_WORDS
from techtrends.store import companies

Run = tuple[str, ...]


class Marker:
    def __init__(self, desk: Desk, node: Node) -> None:
        """The alternatives of one part of the query, such as its inflections, are one word."""
        words: dict[Run, int] = {}
        for word, part in enumerate(required_parts(node)):
            for run in (run for term in wanted(part) for run in spellings(desk, term) if run):
                words.setdefault(run, word)
        telling = {run: at for run, at in words.items() if run[1:] or run[0] not in STOP_WORDS}
        self._words = telling or words
        self._lengths = sorted({*map(len, self._words)}, reverse=True)
        # Most of a comment can be passed over without finding its tokens.
        heads = _any_of({run[0] for run in self._words})
        following = max(self._lengths, default=1) - 1
        self._promising = re.compile(
            rf"(?<!\S)(?=(\S*?(?:{heads}[^\s -~])\S*)((?:\W{{0,8}}\s\S+){{0,{following}}}))"
        )

    def __len__(self) -> int:
        return len({*self._words.values()})

    def tokens(self) -> list[str]:
        """To choose a passage by. Beside "Go", "Go language" would only mislead."""
        alone = {run[0] for run in self._words if not run[1:]}
        return [*alone, *(token for run in self._words if alone.isdisjoint(run) for token in run)]

    def highlights(self, text: str) -> list[tuple[int, int]]:
        return [(mark.start, mark.end) for mark in self.marks(text)]

    def marks(self, text: str) -> list[Mark]:
        marks: list[Mark] = []
        for chunk in self._promising.finditer(text) if self._words else ():
            found, offset = list(spans(chunk[1] + chunk[2])), chunk.start()
            written = tuple(span.token for span in found)
            for place, (_, start, _) in enumerate(found):
                if start >= len(chunk[1]) or (marks and offset + start < marks[-1].end):
                    continue
                runs = (written[place : place + length] for length in self._lengths)
                if run := next((run for run in runs if run in self._words), None):
                    end = found[place + len(run) - 1].end
                    marks.append(Mark(offset + start, offset + end, self._words[run]))
        return marks


def _any_of(heads: set[str]) -> str:
    """Each alternative ends with a bar. Classes that ignore case would be slow to compile."""
    words = "|".join(filter(str.isalpha, heads))
    others = "".join(f"(?i:{re.escape(head)})|" for head in heads if not head.isalpha())
    return f"(?<![a-zA-Z])(?i:{words})(?![a-zA-Z])|" * bool(words) + others


def spellings(desk: Desk, term: Term) -> Iterator[Run]:
    match term:
        case Field("topic", topic):
            yield from (name.words for name in desk.topics.names if name.topic.id == topic)
        case Field("company", company):
            with desk.workspace.db.read() as connection:
                named = companies.by_ids(connection, [company])
            yield from (
                tuple(tokens(name)) for name in (company, *(c.name for c in named.values()))
            )
        case Field("site", site):
            yield tuple(tokens(site))
        case Field():
            pass
        case _:
            yield term.tokens
