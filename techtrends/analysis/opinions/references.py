"""The subject's name with the words that belong to it: "the docs of X", "X's new compiler"."""

from collections.abc import Iterator
from typing import NamedTuple

from techtrends.analysis.opinions.bridges import Predicate
from techtrends.analysis.opinions.lexicon import Gloss, lexicon
from techtrends.analysis.opinions.word_row import SUBJECT, Lexeme, WordRow

_LONGEST_PART, _LONGEST_SETTING = 3, 4
# These glue a name to another, or into an address.
_GLUE = ("/", "+", "&", "'", "`", "@", "#")
_BEFORE_A_NOUN = ("qualities", "article", "possessive", "negation", "regard")


class Reference(NamedTuple):
    start: int
    name: int
    end: int
    form: str
    # The part of the subject that is spoken of, if the lexicon knows it.
    thing: Lexeme | None = None


class Appraisal(NamedTuple):
    reference: Reference
    predicate: Predicate
    # The place of its first word.
    start: int
    # How the reference is tied to the predicate.
    link: str = "direct"

    @property
    def end(self) -> int:
        return max(self.reference.end, self.predicate.judging.end)


def name_places(row: WordRow) -> Iterator[int]:
    for place, word in enumerate(row.words):
        if word == SUBJECT and not row.is_joined(place) and row[place - 1] not in _GLUE:
            yield place


def references(row: WordRow, name: int) -> Iterator[Reference]:
    """Each way to read the name at this place, the plainest first."""
    end = name + 1 + row[name + 1].lstrip("v")[:1].isdigit()
    yield (bare := Reference(_led(row, name), name, end, "name"))
    yield from _parts(row, bare)
    if (of := row.before(bare.start, "preposition")) and (thing := row.before(of.start, "things")):
        yield Reference(_led(row, thing.start), name, end, f"part {row[of.start]}", thing)
    if (using := row.before(bare.start, "using")) and row[using.start].endswith("ing"):
        yield bare._replace(start=using.start, form="using")


def _led(row: WordRow, place: int) -> int:
    lead = row.before(place, "lead")
    return lead.start if lead else place


def _parts(row: WordRow, bare: Reference) -> Iterator[Reference]:
    is_owner = row[bare.end] in ("'s", "'")
    first = bare.end + is_owner
    # "My X code is awful" is about me.
    if row.is_joined(first) or row[bare.start] in ("my", "our"):
        return
    known = None
    for last in range(first, first + _LONGEST_PART):
        thing = row.at(last, "things", "stranger", "closer", "copula")
        if row.is_mark(last) or (thing and thing.kind != "things"):
            return
        if thing:
            known = in_context(row, thing)
            form = "part" if is_owner else "compound" if last == first else "long compound"
            yield bare._replace(end=thing.end, thing=known, form=form)
        elif is_owner:
            yield bare._replace(end=last + 1, thing=known, form="belonging")


def in_context(row: WordRow, thing: Lexeme) -> Lexeme:
    """Google Docs is no documentation, and Unicode support is no help desk."""
    start, end = thing.start, thing.end
    pair = row.written(start - 1).lower(), row[start]
    if row.written(start).istitle() or pair in lexicon().glosses["products"]:
        return thing._replace(gloss=Gloss())
    if row.words[start:end] != ("support",):
        return thing
    is_bare = row[start - 1] in (SUBJECT, "'s", "'") or row.before(start, *_BEFORE_A_NOUN)
    is_feature = not is_bare or row[end] in ("for", "of")
    return thing._replace(gloss=Gloss(0, "features")) if is_feature else thing


def is_accessory(row: WordRow, reference: Reference) -> bool:
    """As in "Linux support is bad", which judges whoever should give that support."""
    return reference.form.endswith("compound") and bool(row.before(reference.end, "accessory"))


def opens_clause(row: WordRow, place: int) -> bool:
    if row[place - 1] in _GLUE or row[place - 1] == ".":
        return False
    if row[place - 1] == "but" and row.before(place - 1, "whole"):
        return False
    # Developing for Y and X is a pain.
    if row[place - 1] == "and" and row.at(place - 3, "preposition"):
        return False
    if (
        row.is_mark(place - 1)
        or row[place - 1].endswith("ly")
        or row.before(place, "adverb", "opener")
    ):
        return True
    # For large tables X is slow.
    is_setting = row[0] in ("for", "in", "on", "at") and 1 < place <= _LONGEST_SETTING
    return is_setting and not row.has(place - 1, place, "closer", "article", "using")
