"""Who says that they left one technology for another."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import filterfalse
from typing import Annotated, NamedTuple

from techtrends.analysis.switches import flows
from techtrends.analysis.switches.flows import Direction, Pair, Statement
from techtrends.analysis.topics.tagger import Topics
from techtrends.analysis.topics.topic_file import phrase
from techtrends.answers.parameters import ONE_OR_MORE, Query, within_dates
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.switch_sentences import (
    AboutSwitches,
    SwitchSentence,
    sentences_of,
)
from techtrends.index.fields.topic import topic_id
from techtrends.index.interpreter import interpret
from techtrends.index.paging import cut_named
from techtrends.index.query import QUOTES, Field, Term, parse, terms, wanted

_NOTE = "These are the people and stories that say so here, which is no measure of use."
_JOINERS = ("vs", "vs.", "versus", "and", "or")


@dataclass
class Flow:
    # Topics' ids, and their names.
    old: str
    new: str
    old_name: str
    new_name: str
    # The people who say so in comments, and the stories that do in titles, added up.
    count: int
    people: int
    stories: int
    # The count from `new` to `old`, and which way the two together show that more go.
    reverse: int
    direction: Direction
    p_value: float
    examples: list[SwitchSentence]


@dataclass
class SwitchSubject:
    id: str
    name: str
    # The people and stories that came to it, and those that left it, over all its flows.
    arrived: int
    left: int
    # `forward` where clearly more arrive, and `reverse` where clearly more leave.
    direction: Direction
    p_value: float


@dataclass
class Switches(Reply):
    subjects: list[SwitchSubject]
    # How many flows there are. The largest come first.
    total: int
    results: list[Flow]
    next: str | None
    note: str = _NOTE
    notices: list[str] = field(default_factory=list)


class _Asked(NamedTuple):
    topics: list[str]
    notices: list[str]


@dataclass(frozen=True)
class SwitchesRequest(AboutSwitches[Switches]):
    """Count who says that they left one technology for another, with their sentences."""

    path = "/switches"

    query: Annotated[
        Sequence[Query],
        about(
            "Flows into and out of these topics, such as 'go vs postgres'; by default, all.",
            max_length=16,
        ),
        ONE_OR_MORE,
    ] = ()
    _: KW_ONLY
    examples: Annotated[int, about("How many sentences each flow shows.", ge=0, le=10)] = 3

    def answer(self, desk: Desk) -> Switches:
        topics = desk.topics
        asked = _asked(self.query, topics)
        scope = within_dates(self.scope(desk.snapshot), self.query)
        with desk.workspace.db.read() as connection:
            found = self.statements(
                desk, connection, asked.topics if self.query else topics.by_id, scope
            )
            by_pair = flows.by_pair(found)
            pairs = sorted(by_pair, key=lambda pair: (-len(by_pair[pair]), pair))
            names = [" ".join(pair) for pair in pairs]
            page, following = cut_named(names, self.page_size(), self.start(connection))
            shown = {pair: self._examples(by_pair[pair]) for pair in pairs[page]}
            quoted = sentences_of(connection, [each for some in shown.values() for each in some])
            notices = asked.notices + self.notices(desk, connection)
        results = [
            _flow(pair, by_pair, topics, [quoted[each.id] for each in some])
            for pair, some in shown.items()
        ]
        subjects = [_subject(topic, found, topics) for topic in asked.topics]
        return Switches(subjects, len(pairs), results, self.next(following), notices=notices)

    def _examples(self, statements: list[Statement]) -> list[Statement]:
        """The newest of those who speak plainly and of themselves come first."""
        count = 0 if self.format == "csv" else self.examples
        return sorted(statements, key=lambda each: not each.is_plain)[:count]


def _flow(
    pair: Pair, by_pair: dict[Pair, list[Statement]], topics: Topics, examples: list[SwitchSentence]
) -> Flow:
    old, new = pair
    count, reverse = len(by_pair[pair]), len(by_pair.get((new, old), ()))
    people = sum(each.post is None for each in by_pair[pair])
    names = topics.by_id[old].name, topics.by_id[new].name
    verdict = flows.direction(count, reverse)
    return Flow(old, new, *names, count, people, count - people, reverse, *verdict, examples)


def _subject(topic: str, found: list[Statement], topics: Topics) -> SwitchSubject:
    arrived = len(flows.once_each(each for each in found if each.new == topic))
    left = len(flows.once_each(each for each in found if each.old == topic))
    return SwitchSubject(
        topic, topics.by_id[topic].name, arrived, left, *flows.direction(arrived, left)
    )


def _asked(texts: Sequence[str], topics: Topics) -> _Asked:
    ids, strays = [], []
    # A shell cuts "go vs rust" into three.
    subjects = [text for text in texts if text.lower() not in _JOINERS]
    for each in interpret(subjects, topics, by_meaning=False):
        node = parse(each.query)
        kept = [term for term in wanted(node) if not _is_date(term)]
        if len(kept) == len(list(terms(node))) and (named := _named(each.typed, topics)):
            ids += named
            continue
        for term in filterfalse(_is_date, terms(node)):
            if term in kept and (topic := _topic_of(term, topics)):
                ids.append(topic)
            else:
                typed = each.query[term.start : term.end].strip(QUOTES)
                strays.append(f"'{typed}'" if term in kept else f"'-{typed}'")
    left_out = ", ".join(dict.fromkeys(strays))
    notice = f"Switches are between topics, so this was left out: {left_out}. See /topics/list."
    mains, by_id = flows.twins(topics), topics.by_id
    ids = list(dict.fromkeys(mains.get(each, each) for each in ids))
    notices = [
        f"In switches, {by_id[twin].name} counts as {by_id[main].name}."
        for twin, main in mains.items()
        if main in ids
    ]
    return _Asked(ids, [notice, *notices] if strays else notices)


def _named(typed: str, topics: Topics) -> list[str]:
    """The search box leaves a product or a nickname as words: IntelliJ, Mac."""
    if found := topics.resolve(typed):
        return [found]
    return [t.id for t in topics.by_id.values() if phrase(typed) in map(phrase, t.nicknames)]


def _is_date(term: Term) -> bool:
    return isinstance(term, Field) and term.name in ("after", "before")


def _topic_of(term: Term, topics: Topics) -> str | None:
    """A company stands for the topic of its name, if there is one."""
    if isinstance(term, Field) and term.name == "topic":
        return topic_id("query", term.value, topics)
    return (
        topics.resolve(term.value) if isinstance(term, Field) and term.name == "company" else None
    )
