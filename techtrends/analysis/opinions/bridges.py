"""The small words between a subject and what is said of it, and what they do to its sense."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from techtrends.analysis.opinions.lexicon import GENERAL, Gloss, lexicon
from techtrends.analysis.opinions.word_row import Lexeme, WordRow

# They say little of what is judged: confusing prices are about price.
_VAGUE = (GENERAL, "ease", "design", "features")


@dataclass(frozen=True)
class Predicate:
    # The name of its construction.
    form: str
    judging: Lexeme
    sign: int
    aspect: str
    # The small words that lead up to the judging ones.
    bridge: tuple[str, ...] = ()

    def about(self, thing: Lexeme | None) -> "Predicate":
        aspect = thing.gloss.aspect if thing else GENERAL
        if aspect != GENERAL and (self.aspect in _VAGUE or lexicon().aspects[aspect].decides):
            return replace(self, aspect=aspect)
        return self


class Bridge(NamedTuple):
    # The place after it.
    end: int
    words: tuple[str, ...] = ()
    negations: int = 0
    # The kind of its last verb: copula, having or helper.
    verb: str = ""

    def extended(self, row: WordRow, *stops: str) -> "Bridge":
        """Over verbs, adverbs and negations, up to a word of these kinds or an unknown one."""
        end, words, negations, verb = self
        while step := _step(row, end, stops):
            words += (" ".join(row.words[step.start : step.end]),)
            negations += step.kind == "negation"
            verb = verb if step.kind in ("negation", "adverb") else step.kind
            end = step.end
        return Bridge(end, words, negations, verb)

    def to(self, form: str, judging: Lexeme, sign: int | None = None) -> Predicate | None:
        """While "not good" is a complaint, "not bad" is hardly praise, nor is "too easy"."""
        sign = judging.gloss.sign if sign is None else sign
        if not sign or self.negations > 1 or (sign > 0 and "too" in self.words):
            return None
        if self.negations:
            is_event = judging.kind != "qualities" and judging.gloss.aspect != GENERAL
            is_flat = judging.kind != "feelings" and {"never", "no", "zero"} & {*self.words}
            if sign < 0 and (judging.kind == "verdicts" or not (is_event or is_flat)):
                return None
            sign, form = -sign, f"not {form}"
        return Predicate(form, judging, sign, judging.gloss.aspect, self.words)


def bridge_at(row: WordRow, place: int, *stops: str) -> Bridge:
    return Bridge(place).extended(row, *stops)


def _step(row: WordRow, place: int, stops: tuple[str, ...]) -> Lexeme | None:
    word = row[place]
    if word == "," and (aside := row.at(place + 1, "adverb")) and row[aside.end] == ",":
        return aside._replace(end=aside.end + 1)
    step = row.at(place, "copula", "having", "helper", "negation", "adverb")
    if not step:
        is_factor = word[0].isdigit() and (word.endswith("x") or row[place + 1] == "times")
        if not (is_factor or word.endswith("ly")) or row.at(place, "hearsay", "things"):
            return None
        step = Lexeme("adverb", place, place + 1, Gloss())
    stop = row.at(place, *stops)
    if not stop or stop.end < step.end:
        return step
    # Of "stupid fast" and "perfectly awful", the second word judges.
    is_degree = stop.end == step.end and step.kind == "adverb" and row.at(step.end, "qualities")
    return step if is_degree else None
