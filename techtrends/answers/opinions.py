"""What people praise a subject for, and what they complain of, in their own sentences."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated

from techtrends.analysis.opinions.lexicon import lexicon
from techtrends.analysis.opinions.reader import OpinionReader
from techtrends.analysis.opinions.summary import Voice, by_aspect, varied
from techtrends.answers.collections import COLLECTIONS
from techtrends.answers.comment_query import for_comments, hiring_threads
from techtrends.answers.comment_results import CommentResult, comment_results
from techtrends.answers.marking import Marker
from techtrends.answers.opinion_subject import interpreted, subject_of, with_phrase
from techtrends.answers.parameters import (
    FromSources,
    Interpret,
    Query,
)
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve
from techtrends.batches import batched
from techtrends.effort import checkpoint
from techtrends.formats.tables import Table
from techtrends.index.comments.sampling import fair_sample
from techtrends.index.interpreter import InterpretedQuery
from techtrends.index.search import MatchMode
from techtrends.index.snippets import Highlights
from techtrends.store import comments

# It bounds the work on a reply: about a quarter of a second, and as many pages of the database.
MOST_READ = 1000
_READ_AT_ONCE = 250
_COLUMNS = {"side": str, "aspect": str, "people": int, "text": str}
_OF_COMMENT = ("source", "source_id", "author", "time", "discussion", "post", "title")


@dataclass
class Quotation:
    # One sentence, as it was written.
    text: str
    # The subject's name and the words that judge it, in order, in Unicode code points.
    highlights: Highlights
    comment: CommentResult


@dataclass
class OpinionGroup:
    # What its sentences are about: an id such as `speed` or `general`, and a heading.
    aspect: str
    name: str
    # Among the comments that were read. A person is in one group of each side at most.
    people: int
    quotations: list[Quotation]


@dataclass
class Opinions(Reply):
    # The name of what is judged.
    subject: str
    # A search of comments for all that match.
    query: str
    # The comments that match outside the hiring threads, and how many of them were read.
    total: int
    read: int
    praise: list[OpinionGroup]
    complaints: list[OpinionGroup]
    notices: list[str] = field(default_factory=list)
    interpreted: list[InterpretedQuery] | None = None

    def table(self) -> Table:
        quoted = [
            ([side, group.aspect, group.people, each.text], each.comment)
            for side, groups in (("praise", self.praise), ("complaint", self.complaints))
            for group in groups
            for each in group.quotations
        ]
        origins = Table.of(CommentResult, [comment for _, comment in quoted]).only(_OF_COMMENT)
        return Table(_COLUMNS, [row for row, _ in quoted]).beside(origins)


@dataclass(frozen=True)
class OpinionsRequest(FromSources[Opinions]):
    """Sentences of comments that praise a topic, company or word, or complain of it."""

    path = "/opinions"

    query: Annotated[
        Query, about("The subject: a word, a phrase, topic: or company:. Other terms narrow it.")
    ]
    _: KW_ONLY
    limit: Annotated[int, about("The most quotations in each group.", ge=1, le=100)] = 5
    interpret: Interpret = True

    def answer(self, desk: Desk) -> Opinions:
        meant = interpreted(desk, self.query) if self.interpret else None
        query = meant.query if meant else with_phrase(self.query)
        resolved = resolve(desk, query, MatchMode("exact"))
        node, collection = resolved.node, COLLECTIONS["comments"]
        subject, shelf = subject_of(desk, query, node), collection.shelf(desk.snapshot)
        scope = self.scope(desk.snapshot)
        # A job advertises, and is no testimony.
        matches = shelf.matching(for_comments(desk, node), scope).outside(hiring_threads(desk))
        reader = OpinionReader(subject.names, subject.is_company)
        ids = fair_sample(matches, MOST_READ, reader.likely_phrases())
        sides: dict[bool, list[Voice]] = {True: [], False: []}
        for voice in _voices(desk, reader, ids):
            sides[voice.judgement.is_praise].append(voice)
        marker, aware = Marker(desk, node), shelf.knowing(node, desk.topics)
        return Opinions(
            subject=subject.label,
            query=query,
            total=matches.total,
            read=len(ids),
            praise=self._groups(desk, marker, sides[True]),
            complaints=self._groups(desk, marker, sides[False]),
            notices=resolved.notices + collection.notices(aware, scope),
            interpreted=[meant] if meant else None,
        )

    def _groups(self, desk: Desk, marker: Marker, voices: list[Voice]) -> list[OpinionGroup]:
        groups = []
        with desk.workspace.db.read() as connection:
            for aspect, people in by_aspect(voices).items():
                shown = varied(people, self.limit)
                found = comment_results(connection, [voice.comment for voice in shown], marker)
                # One may have been removed since it was read.
                quotations = [_quotation(v, found[v.comment]) for v in shown if v.comment in found]
                name = lexicon().aspects[aspect].name
                groups.append(OpinionGroup(aspect, name, len(people), quotations))
        return groups


def _voices(desk: Desk, reader: OpinionReader, ids: list[int]) -> Iterator[Voice]:
    for batch in batched(sorted(ids), _READ_AT_ONCE):
        checkpoint()
        with desk.workspace.db.read() as connection:
            stored = comments.by_ids(connection, batch)
        for comment in stored.values():
            person = comment.source, comment.author or comment.id
            for found in reader.read(comment.text):
                yield Voice(
                    found, found.clarity, comment.id, person, (comment.source, comment.thread)
                )


def _quotation(voice: Voice, comment: CommentResult) -> Quotation:
    found = voice.judgement
    return Quotation(found.sentence, sorted([found.name, found.judging]), comment)
