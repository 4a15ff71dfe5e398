"""Seeks the other end of a lone one among the rivals that are named around it.

A logistic regression weighs how the lone end is said, how the rival is, and what lies between.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

import orjson

from techtrends.analysis.switches import mood
from techtrends.analysis.switches.grammar import rule
from techtrends.analysis.switches.lone_ends import LoneEnd
from techtrends.analysis.switches.outline import NAME, NameUse, Outline

PARTNER_MODEL = Path(__file__).parent / "data" / "partners.json"
# In log odds. The model learnt from comments, so it must be surer of a title.
MARGIN, TITLE_MARGIN = 0.8, 2.0
_MOST_MENTIONS = 10
# Rules that say what a name is to the writer.
_OLD_ROLES = ("lapsed", "used", "departed_from", "unused")
_NEW_ROLES = ("used_now", "in_use", "taken_up")
_AROUND_A_NAME = ("compared", "reason", "listed_with")
_IN_THE_CLAUSE = ("first_person", "past", "denial", "intention", "present")


class RivalUse(NamedTuple):
    use: NameUse
    outline: Outline
    place: int
    # In sentences from the lone end's, and below zero before it.
    distance: int


class EndPair(NamedTuple):
    old: NameUse
    new: NameUse
    features: list[str]

    @property
    def score(self) -> float:
        weights = _weights()
        return sum(weights.get(feature, 0.0) for feature in self.features)


@cache
def _weights() -> dict[str, float]:
    return orjson.loads(PARTNER_MODEL.read_bytes())


def candidates(end: LoneEnd, use: NameUse, mentions: Iterable[RivalUse]) -> Iterator[EndPair]:
    """One for each rival of `use`, which is among the end's names."""
    by_topic = _rivals(end, use, mentions)
    rivals = sum(any(each.use.is_likely for each in found) for found in by_topic)
    for rank, found in enumerate(by_topic):
        roles = {each.use: set(_roles(each)) for each in found}
        shown = next((each for each in found if roles[each.use]), found[0])
        said, order = set[str]().union(*roles.values()), _order(end, use, shown)
        if end.side == "new" and order == "after" and "taken_up" in said:
            continue  # It came later still.
        distance, standing = abs(shown.distance), _standing(shown)
        shared = [
            *standing,
            f"distance {min(distance, 3)}",
            f"rivals {min(rivals, 3)}",
            f"rank {min(rank, 2)}",
            f"mentions {min(len(found), 2)}",
            f"end likely {use.is_likely}",
            f"likely {any(each.use.is_likely for each in found)}",
            *(f"kind {kind}" for kind in use.topic.kinds if kind in shown.use.topic.kinds),
        ]
        leanings = {"left" if role in _OLD_ROLES else "taken" for role in said} or {"no role"}
        of_the_side = [*said, *leanings, *_wording(shown), order, f"{order} {min(distance, 2)}"]
        of_the_side += (f"{order} {each}" for each in (*leanings, *standing))
        if "by the writer" in end.traits and len(by_topic) == 1 and distance < 2:
            of_the_side.append("alone beside the writer")
        features = ["", *end.traits, *shared]
        features += (f"{end.side}: {each}" for each in ("", *end.traits, *of_the_side))
        old, new = (use, shown.use) if end.side == "old" else (shown.use, use)
        yield EndPair(old, new, sorted(features))


def _order(end: LoneEnd, use: NameUse, rival: RivalUse) -> str:
    if rival.use.start > use.start:
        return "after"
    return "within" if not rival.distance and rival.place > end.place else "before"


def _rivals(end: LoneEnd, use: NameUse, mentions: Iterable[RivalUse]) -> list[list[RivalUse]]:
    """The mentions of each, nearest first, without those in a wish or a supposition."""
    own = {each.topic.id for each in end.uses}
    by_topic: dict[str, list[RivalUse]] = defaultdict(list)
    for mention in nsmallest(_MOST_MENTIONS, mentions, lambda m: abs(m.use.start - use.start)):
        topic, text = mention.use.topic, mention.outline.text
        before, after = text[: mention.place], text[mention.place :]
        is_real = mood.is_asserted(before, after) and not mood.has("only_considered", before)
        # What the writer says elsewhere tells nothing of another's past.
        is_theirs = not (mention.distance and "by another" in end.traits)
        if is_real and is_theirs and topic.id not in own:
            by_topic[topic.id].append(mention)
    return list(by_topic.values())


def _roles(mention: RivalUse) -> Iterator[str]:
    outline = mention.outline
    text = outline.text
    for name in _OLD_ROLES + _NEW_ROLES:
        for match in rule(name).finditer(text):
            is_its = mention.use in outline.olds(match) + outline.news(match)
            if is_its and mood.is_affirmed(text[: match.start()], text[match.end() :]):
                yield name


def _standing(mention: RivalUse) -> list[str]:
    text, place = mention.outline.text, mention.place
    traits = [name for name in _AROUND_A_NAME if mood.has(name, text[:place])]
    if text[place] != NAME:
        traits.append("label")
    if mention.use.is_nickname:
        traits.append("nickname")
    return traits


def _wording(mention: RivalUse) -> list[str]:
    text, place = mention.outline.text, mention.place
    before, after = text[:place], text[place + 2 :]
    clause = mood.clause_before(before) + mood.clause_after(after)
    return [
        f"{before[:-1].rpartition(' ')[2]} _",
        f"_ {after.partition(' ')[0]}",
        *(f"clause {name}" for name in _IN_THE_CLAUSE if mood.has(name, clause)),
    ]
