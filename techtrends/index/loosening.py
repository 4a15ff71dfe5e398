"""Matching comments by meaning. Their index holds words as written, so the query is widened."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from techtrends.analysis.topics.tagger import Topics
from techtrends.index.compile import holds_together
from techtrends.index.concepts import ASKING
from techtrends.index.query import And, Field, Node, Or, Word, required_parts, wanted
from techtrends.preprocess.words import STOP_WORDS, base_form

_FILLER = STOP_WORDS | ASKING
# A question asks about these, but they answer as "we".
_ANYONE = frozenset({"people", "folks", "teams"})
_ENDINGS = ("", "e", "s", "es", "ed", "ing", "y", "ies", "ied", "ion", "ions")
# What questions often ask about, in the words of those who answer.
_ALIKE = (
    "leave, leaving, ditch, ditched, ditching, abandon, abandoned, quit, gave up on, moved off,"
    " moving off, move off, moved away, moving away, move away, switched away, switched from,"
    " migrated off, migrate off, migrated away, migrate away, migrating away, stopped using,"
    " got rid of, we left, i left",
    "adopt, adopted, adopting, switched to, moved to, migrated to, started using",
    "alternative, alternatives, replacement, instead of, replaced",
    "problem, problems, downside, downsides, drawback, drawbacks, pitfalls, pain",
    "dislike, hate, hated, can't stand, don't like",
    "expensive, costly, pricey, overpriced",
)
# A question that fewer comments answer in full does without its commonest words.
_ENOUGH = 10
_LONGEST_KEYWORDS, _LEAST_KEPT, _MOST_WEIGHED = 3, 2, 12


class Loosened(NamedTuple):
    node: Node
    # The words that a match need not have.
    optional: list[str]


def loosened(node: Node, topics: Topics, count: Callable[[Node], int]) -> Loosened:
    """Without stop words, and with inflections and aliases. Phrases, exclusions and fields bind."""
    typed = required_parts(node)
    parts = [part for part in typed if not _is_among(part, _FILLER)]
    if len(parts) < len(typed):
        parts = [part for part in parts if not _is_among(part, _ANYONE)] or parts
    if not any(True for part in parts for _ in wanted(part)):
        return Loosened(node, [])
    words = list(dict.fromkeys(part for part in parts if isinstance(part, Word)))
    is_question = len(parts) < len(typed) or len(words) > _LONGEST_KEYWORDS
    wide = {part: _widened(part, topics, is_question) for part in parts}
    optional: list[Word] = []
    if is_question and 1 < len(words) <= _MOST_WEIGHED and count(And((*wide.values(),))) < _ENOUGH:
        names = [word for word in words if topics.resolve(" ".join(word.tokens))]
        plain = sorted((w for w in words if w not in names), key=lambda word: -count(wide[word]))
        for word in plain[: len(plain) if names else len(plain) - _LEAST_KEPT]:
            optional.append(word)
            if count(And(tuple(wide[p] for p in wide if p not in optional))) >= _ENOUGH:
                break
    needed = [wide[part] for part in wide if part not in optional]
    if optional:
        # Every match meets this, and it lets the optional words add to the score.
        kept = next(wide[word] for word in words if word not in optional)
        needed.append(Or((kept, *(wide[word] for word in optional))))
    return Loosened(And(tuple(needed)), [" ".join(word.tokens) for word in optional])


def _is_among(node: Node, words: frozenset[str]) -> bool:
    return isinstance(node, Word) and words.issuperset(node.tokens)


def _widened(node: Node, topics: Topics, is_question: bool) -> Node:
    if isinstance(node, And | Or):
        return type(node)(tuple(_widened(part, topics, is_question) for part in node.parts))
    if not isinstance(node, Word) or holds_together(node):
        return node
    if names := [name for name in topics.names_in(node.tokens) if name.words == node.tokens]:
        # Go and Swift are ordinary words too, and pgvector is not all of PostgreSQL.
        sure = (n for n in names if not n.is_ambiguous and n.spelling not in n.topic.parts)
        return Or((node, *(Field("topic", name.topic.id) for name in sure)))
    *start, last = node.tokens
    forms = [(*start, form) for form in _inflections(last)]
    if is_question and not start:
        forms += _paraphrases().get(base_form(last), ())
    return Or(tuple(map(Word, dict.fromkeys(forms))))


@cache
def _paraphrases() -> dict[str, list[tuple[str, ...]]]:
    """By a word's base form."""
    groups = ([tuple(words.split()) for words in group.split(",")] for group in _ALIKE)
    return {base_form(words[0]): group for group in groups for words in group if not words[1:]}


def _inflections(word: str) -> Iterator[str]:
    yield word
    if word.isascii() and word.isalpha():
        base = base_form(word)
        for stem in (base, base.removesuffix("i"), base + base[-1], word, word.removesuffix("e")):
            forms = (stem + ending for ending in _ENDINGS)
            yield from (
                form for form in forms if base_form(form) == base and form not in STOP_WORDS
            )
