"""Other queries to offer: the typed one mended, or with its last word completed."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from techtrends.analysis.terms.correction import correct
from techtrends.analysis.terms.lexicon import Lexicon
from techtrends.index import operators
from techtrends.index.fields import FIELDS
from techtrends.index.fields.base import Known
from techtrends.index.interpreter import split
from techtrends.index.query import QUOTES, Node, Phrase, Word, parse, replaced, terms, wanted
from techtrends.preprocess.tokens import fold, spans, tokens

_MOST_WORDS_CHECKED = 12
_LEAST_PHRASE_USES = 2


@dataclass
class Completion:
    query: str
    label: str
    # "word", "phrase" or the name of a field.
    kind: str


def corrected(query: str, lexicon: Lexicon, is_in_text: Callable[[str], bool]) -> str | None:
    """The query with its misspelt words mended, or None if it has none.

    A word that is in no title is still right if `is_in_text` finds it in pages.
    """
    words = (
        (term.start + start, term.start + end, word)
        for term in wanted(parse(query))
        # The pieces of GPT-4 or fly.io are not words to be mended.
        if isinstance(term, Phrase) or (isinstance(term, Word) and len(term.tokens) == 1)
        for word, start, end in spans(query[term.start : term.end])
    )
    changes = [
        (start, end, better)
        for start, end, word in islice(words, _MOST_WORDS_CHECKED)
        if (better := correct(word, lexicon)) and not is_in_text(word)
    ]
    return replaced(query, changes) if changes else None


def right_forms(query: str, node: Node) -> list[str]:
    """For each operator of another engine that was taken for words, how to write it here."""
    understood = [term for term in terms(node) if not isinstance(term, Word)]
    return [
        f"'{query[start:end].strip()}' is no operator here: {advice}."
        for start, end, advice in operators.mistakes(query)
        if not any(term.start < end and start < term.end for term in understood)
    ][:_MOST_WORDS_CHECKED]


def complete(query: str, known: Known, limit: int) -> list[Completion]:
    found = list(terms(parse(query)))
    last = found.pop() if found and found[-1].end == len(query) else None
    start = last.start if last else len(query)
    head, typed = query[:start], query[start:]
    name, colon, value = typed.partition(":")
    if colon or isinstance(last, Phrase):
        return _values(head, fold(name), value, known, limit) if fold(name) in FIELDS else []
    if not last and not query.endswith(" "):
        return []
    # The word before counts only where nothing but space, and no "vs", parts the two.
    before = found[-1] if found and isinstance(found[-1], Word) else None
    if before and (head[before.end :].strip() or split(query, known.topics)[-1] == typed):
        before = None
    previous = query[before.start : before.end] if before else ""
    if sum(map(head.count, QUOTES)) % 2:
        return _from_titles(head, previous, typed, known.lexicon(), limit, closing='"')
    # A name of two words replaces both: "hugging fa" and "fa" are tried in turn.
    starts = [term.start for term in (before, last) if term and last]
    named = [
        completion
        for start in starts
        for name in FIELDS
        for completion in _values(query[:start], name, query[start:], known, 1 + limit // 5)
    ]
    words = _from_titles(head, previous, typed, known.lexicon(), limit, closing="")
    lead = max(1, limit - min(len(named), limit // 2))
    return [*words[:lead], *named, *words[lead:]][:limit]


def _values(head: str, name: str, prefix: str, known: Known, limit: int) -> list[Completion]:
    found = FIELDS[name].complete(prefix, known, limit)
    return [Completion(f"{head}{name}:{value}", label, name) for value, label in found]


def _from_titles(
    head: str, previous: str, typed: str, lexicon: Lexicon, limit: int, closing: str
) -> list[Completion]:
    # Titles are split at hyphens, so "gpt-" goes on like "gpt ".
    joined, hyphen, prefix = typed.rpartition("-")
    head, prefix = head + joined + hyphen, fold(prefix)
    previous = joined + hyphen if hyphen else f"{previous} "
    found: dict[str, Completion] = {}

    def offer(ending: str, label: str, kind: str) -> None:
        found.setdefault(ending, Completion(head + ending + closing, label, kind))

    if before := tokens(previous):
        for word in lexicon.following(before[-1], prefix, limit, least=1):
            offer(word, previous + word, "phrase")
    words = lexicon.starting_with(prefix, limit) if prefix and not (hyphen and found) else []
    if words and not found:
        offer(words[0], words[0], "word")
        for after in lexicon.following(words[0], "", 1 + limit // 5, _LEAST_PHRASE_USES):
            offer(f"{words[0]} {after}", f"{words[0]} {after}", "phrase")
    for word in words:
        offer(word, word, "word")
    return list(found.values())[:limit]
