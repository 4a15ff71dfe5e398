"""What a query asks about, word by word: each base form, with the other names of its topic."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tantivy import Query

from techtrends.analysis.topics.tagger import Topics
from techtrends.index import inverted
from techtrends.index.compile import Compiler, all_of, any_of, holds_together
from techtrends.index.inverted import SCHEMA, TOPIC_MARK
from techtrends.index.query import And, Field, Node, Or, Phrase, Term, Word, wanted, wanted_tokens
from techtrends.index.shelf import Shelf
from techtrends.preprocess.words import STOP_WORDS, base_form, base_forms

# By the tokens of a name, joined by spaces, or by `topic:ID`: the base forms that may stand for it.
Aliases = Mapping[str, Sequence[str]]

_LONGEST_NAME = 3
# Words of asking, which say nothing of the subject in a sentence.
ASKING = frozenset(
    """
    anybody anyone anything somebody someone something everybody everyone actually really ever
    please interested versus
    """.split()  # noqa: SIM905
)
# What the title adds to a match anywhere in the post, shared out among the query's words: a short
# query names a subject, as titles do, while a long one describes what the text should say.
_TITLE_BONUS = 1.0
# BM25 would prefer K8s to Kubernetes, as the rarer word.
_ALIAS = 0.5
# For a title that has a few words just as they were typed, such as iPhone 17.
_NAME_BONUS = 0.5


def aliases_of(topics: Topics) -> dict[str, list[str]]:
    """Go and Swift are ordinary words too, and pgvector is not all of PostgreSQL."""
    others = {topic: [TOPIC_MARK + topic] for topic in topics.by_id}
    table: dict[str, list[str]] = {}
    for name in topics.names:
        if name.spelling not in name.topic.parts:
            forms = base_forms(name.words) if len(name.words) == 1 else []
            # Beside the field, which holds to the sense, even an ambiguous name is safe.
            table.setdefault(TOPIC_MARK + name.topic.id, []).extend(forms)
            if not name.is_ambiguous:
                others[name.topic.id] += forms
                table[" ".join(name.words)] = others[name.topic.id]
    return table


class Concept(NamedTuple):
    # One base form, or those of a word such as GPT-4.
    words: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    # The tokens of a word such as GPT-4, which must stand together.
    together: tuple[str, ...] = ()

    @property
    def runs(self) -> list[tuple[str, ...]]:
        return [self.words, *((alias,) for alias in self.aliases)]

    @property
    def is_topic(self) -> bool:
        return any(run[0].startswith(TOPIC_MARK) for run in self.runs)

    def query(self, field: str) -> Query:
        """BM25 in one field of base forms, by whichever name scores best."""
        found = [
            Query.boost_query(_term(field, alias), 1 if alias.startswith(TOPIC_MARK) else _ALIAS)
            for alias in self.aliases
        ]
        if not self.together:
            found.append(_term(field, self.words[0]))
        else:
            as_typed = Compiler(field == inverted.TITLE_WORDS).exact(Phrase(self.together))
            held = all_of(_term(field, word) for word in self.words)
            found.append(all_of([as_typed, Query.const_score_query(held, 0)]))
        return Query.disjunction_max_query(found) if self.aliases else found[0]


def _term(field: str, word: str) -> Query:
    return Query.term_query(SCHEMA, field, word, "basic" if field == inverted.SUBJECTS else "freq")


def scoring_of(weights: Mapping[Concept, float], titles_only: bool) -> Query:
    """BM25, with the title weighted."""
    fields = {inverted.WORDS: 1, inverted.TITLE_WORDS: _TITLE_BONUS / max(len(weights), 1)}
    return any_of(
        [
            Query.boost_query(concept.query(field), boost * weight)
            for concept, weight in weights.items()
            for field, boost in ({inverted.TITLE_WORDS: 1} if titles_only else fields).items()
        ]
    )


def _said(term: Term) -> Sequence[str]:
    if isinstance(term, Field):
        return [term.value] if term.name == "topic" else []
    return term.tokens


class Concepts:
    """Those of one query."""

    def __init__(self, node: Node, aliases: Aliases, titles_only: bool) -> None:
        self._node, self.titles_only = node, titles_only
        self._anywhere = inverted.TITLE_WORDS if titles_only else inverted.WORDS
        self._aliases: dict[str, Sequence[str]] = {}
        typed = wanted_tokens(node)
        is_sentence = not STOP_WORDS.isdisjoint(typed) and not {*typed} <= STOP_WORDS | ASKING
        self._is_sentence = is_sentence
        self._ignored = STOP_WORDS | ASKING if is_sentence else STOP_WORDS
        # What is embedded of the query.
        said = (word for term in wanted(node) for word in _said(term))
        self.text = " ".join(word for word in said if not (is_sentence and word in ASKING))
        self._table, self._typed = aliases, tuple(typed)
        for length in range(1, _LONGEST_NAME + 1):
            for name in zip(*(typed[start:] for start in range(length)), strict=False):
                if others := aliases.get(" ".join(name)):
                    self._aliases |= dict.fromkeys(name, others)
        # How often the query names each, in its order.
        self.times = Counter(concept for term in wanted(node) for concept in self._of(term))

    def __len__(self) -> int:
        return len(self.times)

    def holders(self, shelf: Shelf, field: str = inverted.WORDS) -> list[int]:
        """About how many items hold each."""
        return [
            max(min(shelf.searcher.doc_freq(field, word) for word in run) for run in runs)
            for runs in (concept.runs for concept in self.times)
        ]

    def scoring(self) -> Query:
        scoring = scoring_of(self.times, self.titles_only)
        if self._is_sentence or not 1 < len(self._typed) <= _LONGEST_NAME:
            return scoring
        name = Compiler(titles_only=True).exact(Phrase(self._typed))
        return any_of([scoring, Query.boost_query(name, _NAME_BONUS)])

    def all_held(self) -> Query:
        return self._all_in(self._anywhere, self._node)

    def all_dwelt_on(self) -> Query:
        """Each stands in the title, or often in the text.

        A question's words must be in the title, as a page may dwell on each for another reason.
        """
        is_question = self._is_sentence and len(self) > 1
        field = inverted.TITLE_WORDS if self.titles_only or is_question else inverted.SUBJECTS
        return self._all_in(field, self._node)

    def _all_in(self, field: str, node: Node) -> Query:
        """Words and topics are asked for; phrases, exclusions and fields bind as they always do."""
        match node:
            case Word() if concepts := list(self._of(node)):
                return all_of(concept.query(field) for concept in concepts)
            case Field("topic"):
                named = (concept.query(field) for concept in self._of(node))
                return all_of([Compiler(self.titles_only).exact(node), *named])
            case And(parts) if telling := [part for part in parts if not self._is_filler(part)]:
                return all_of(self._all_in(field, part) for part in telling)
            case Or(parts):
                return any_of([self._all_in(field, part) for part in parts])
        return Compiler(self.titles_only).exact(node)

    def _is_filler(self, node: Node) -> bool:
        return isinstance(node, Word) and not any(self._of(node))

    def _of(self, term: Term) -> Iterator[Concept]:
        if isinstance(term, Field):
            if term.name == "topic":
                mark = TOPIC_MARK + term.value
                yield Concept((mark,), tuple(sorted({*self._table.get(mark, ())})))
            return
        is_one = isinstance(term, Word) and holds_together(term)
        telling = [token for token in term.tokens if token not in self._ignored]
        groups = [telling] if is_one else [[one] for one in telling]
        for group in filter(None, groups):
            words = tuple(map(base_form, group))
            is_named = isinstance(term, Word) and all(token in self._aliases for token in group)
            others = set(self._aliases[group[0]] if is_named else ()) - {*words}
            together = term.tokens if is_one else ()
            yield Concept(words, tuple(sorted(others)), together)
