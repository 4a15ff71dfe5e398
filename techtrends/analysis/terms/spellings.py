"""How a term is usually written, and which other spellings name the same thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from techtrends.analysis.terms.corpus import Corpus, spread
from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import common_words
from techtrends.analysis.topics.senses import Use
from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import STOP_WORDS

_TITLES_READ = 24
_DECISIVE_VOTES = 3
_JOINERS = frozenset({"", "-", "/", ".", "·", "'s ", "’s "})
_SHORTEST_ROOT = 5
_LONGEST_ENDING = 3


class Spellings:
    """Answers for the terms of one window, from a sample of its titles."""

    def __init__(self, corpus: Corpus, window: Titles) -> None:
        self._corpus = corpus
        self._window = window
        self._votes: dict[Words, tuple[str, float]] = {}

    def usual(self, words: Words) -> str:
        return self._voted(words)[0]

    def capitals(self, words: Words) -> set[str]:
        """The term's words that have a capital even where only a name would."""
        spelling, weight = self._voted(words)
        written = spans(spelling) if weight >= 1 else ()
        return {token for token, start, end in written if not spelling[start:end].islower()}

    def uses(self, words: Words) -> int:
        return len(self._window.places(words))

    def topic(self, words: Words) -> str | None:
        """The topic that the term names in most of these titles."""
        topics = self._corpus.topics
        topic = topics.resolve(self.usual(words))
        if topic is None:
            return None
        meant = [topic in topics.tag(title) for title in self._sample(words)]
        return topic if 2 * sum(meant) > len(meant) else None

    def variants(self, words: Words) -> list[Words]:
        """The window's other forms of the term: joined or split, plural, or a topic's alias."""
        tokens = self._corpus.vocabulary.spell(words)
        found = [*self._present(_respaced(tokens)), *self._present(self._aliases(tokens))]
        for form in [words, *found]:
            inflections = self._present(_inflected(self._corpus.vocabulary.spell(form)))
            if inflections and not self._ends_in_name(form):
                found += [other for other in inflections if not self._ends_in_name(other)]
        return [form for form in dict.fromkeys(found) if form != words]

    def akin(self, words: Words, others: Iterable[Words]) -> list[Words]:
        spell = self._corpus.vocabulary.spell
        return [other for other in others if _are_akin(spell(words), spell(other))]

    def is_name(self, words: Words) -> bool:
        return not self.usual(words).islower()

    def _voted(self, words: Words) -> tuple[str, float]:
        if words not in self._votes:
            self._votes[words] = _vote(self._corpus.vocabulary.spell(words), self._sample(words))
        return self._votes[words]

    def _ends_in_name(self, words: Words) -> bool:
        """Names have no plural: "Windows" is not "window", nor "Apple" "apples"."""
        return self.usual(words).split()[-1].istitle()

    def _present(self, forms: Iterator[tuple[str, ...]]) -> list[Words]:
        numbered = filter(None, map(self._corpus.vocabulary.find, forms))
        return [words for words in numbered if self.uses(words)]

    def _aliases(self, tokens: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        names = [name for name in self._corpus.topics.names if not name.is_ambiguous]
        topic = next((name.topic for name in names if name.words == tokens), None)
        return (name.words for name in names if name.topic is topic)

    def _sample(self, words: Words) -> list[str]:
        ids = self._window.ids[self._window.holding(words)]
        return self._corpus.read(spread(ids, _TITLES_READ).tolist())


def _are_akin(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """True for "Ukraine" and "Ukrainian", and for "SVB" and "Silicon Valley Bank".

    This is too loose for any two terms, but safe for two that rose together.
    """
    (word, *more), longer = sorted((one, other), key=len)
    if more:
        return False
    if len(longer) > 1:
        return len(longer) > 2 and word == "".join(part[0] for part in longer)
    root = next((at for at in range(len(word)) if word[at] != longer[0][at : at + 1]), len(word))
    endings = word[root:], longer[0][root:]
    return (
        root >= _SHORTEST_ROOT
        and max(map(len, endings)) <= _LONGEST_ENDING
        and "".join(endings).isalpha()
    )


def _respaced(tokens: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    joined = "".join(tokens)
    splits = [(joined[:at], joined[at:]) for at in range(2, len(joined))]
    yield from (split for split in splits if STOP_WORDS.isdisjoint(split))
    if STOP_WORDS.isdisjoint((*tokens, joined)):
        yield (joined,)
    if len(tokens) == 1 and len(joined) > 3 and not joined[-1].isdigit():
        yield from ((f"{joined}{version}",) for version in range(1, 10))


def _inflected(tokens: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    *start, last = tokens
    for singular, plural in (("", "s"), ("y", "ies"), ("ch", "ches"), ("sh", "shes"), ("x", "xes")):
        for own, other in ((singular, plural), (plural, singular)):
            form = last.removesuffix(own) + other
            is_word = min(len(last), len(form)) > 2 and form not in STOP_WORDS
            if last.endswith(own) and is_word and (start or form not in common_words()):
                yield (*start, form)


def _vote(tokens: tuple[str, ...], titles: list[str]) -> tuple[str, float]:
    votes: dict[str, float] = defaultdict(float)
    for title in titles:
        located = list(spans(title))
        found = [span.token for span in located]
        for first in range(len(found)):
            if found[first] == tokens[0] and tuple(found[first : first + len(tokens)]) == tokens:
                use = Use(title, located, first, first + len(tokens), None)
                votes[_without_punctuation(use)] += _vote_weight(use)
        if max(votes.values(), default=0) >= _DECISIVE_VOTES:
            break
    return max(votes.items(), key=lambda vote: vote[1], default=(" ".join(tokens), 0))


def _without_punctuation(use: Use) -> str:
    parts = []
    for place in range(use.first, use.end):
        gap = use.gap_before(place)
        parts += [gap if gap in _JOINERS else " ", use.text[slice(*use.spans[place][1:])]]
    return "".join(parts[1:])


def _vote_weight(use: Use) -> float:
    """Capitals say little at the start of a sentence or in a Title Case headline."""
    if use.text.isupper() or use.text.islower():
        return 0.02
    if use.written[0].isupper() and use.written[1:2].islower():
        if use.is_in_title_case:
            return 0.03
        if use.opens_clause(use.first):
            return 0.1
    return 1.0
