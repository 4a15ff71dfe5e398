"""Finds the switches that a title or a comment states."""

from collections.abc import Iterator
from itertools import islice, product

from techtrends.analysis.switches.claims import claims
from techtrends.analysis.switches.lone_ends import lone_ends
from techtrends.analysis.switches.outline import NameUse, Outline, Outliner
from techtrends.analysis.switches.partners import (
    MARGIN,
    TITLE_MARGIN,
    EndPair,
    RivalUse,
    candidates,
)
from techtrends.analysis.switches.passages import Remark, around, statements
from techtrends.analysis.switches.records import Switch
from techtrends.analysis.switches.sieve import CUES, TITLE_CUES, Sieve, runs
from techtrends.analysis.switches.verbs import Ends
from techtrends.analysis.topics.tagger import TopicName, Topics

# It bounds the work on one text.
_MOST_LONE_ENDS = 12

# The switches that one lone end may be part of.
Choice = list[tuple[EndPair, Switch]]


class SwitchReader:
    def __init__(self, topics: Topics) -> None:
        nicknames = [TopicName(t, name) for t in topics.by_id.values() for name in t.nicknames]
        names = [name for name in (*topics.names, *nicknames) if name.topic.kinds]
        self._sieve, self._outliner = Sieve(names), Outliner(names)

    def read(self, text: str, is_title: bool = False) -> list[Switch]:
        """Each pair once, in the order of the text."""
        if not self._sieve.may_hold_a_switch(runs(text), TITLE_CUES if is_title else CUES):
            return []
        stated, choices = self.skim(text, is_title)
        found: dict[tuple[str, str], Switch] = {}
        for switch in stated:
            found.setdefault((switch.old, switch.new), switch)
        best = [max((each.score, switch) for each, switch in choice) for choice in choices]
        margin = TITLE_MARGIN if is_title else MARGIN
        for score, switch in sorted(best, reverse=True):
            if score > margin and not any(_clash(switch, other) for other in found.values()):
                found[switch.old, switch.new] = switch
        return sorted(found.values(), key=lambda switch: switch.start)

    def skim(self, text: str, is_title: bool = False) -> tuple[list[Switch], list[Choice]]:
        """The switches whose words name both ends, and a choice for each lone end."""
        stated: list[Switch] = []
        choices: list[Choice] = []
        said = _Text(text, is_title, self._sieve, self._outliner)
        for current, near in said.passages():
            stated += (
                _switch(old, new, near, ends.is_plain)
                for ends in claims(said.outline(current), is_title)
                for old, new in _pairs(ends)
            )
            taken = {start for each in stated for start in (each.old_start, each.new_start)}
            if len(choices) < _MOST_LONE_ENDS:
                lone = said.choices(current, near, taken)
                choices += islice(lone, _MOST_LONE_ENDS - len(choices))
        return stated, list(filter(None, choices))


class _Text:
    """Its sentences are outlined only when they are needed, which is most of the work."""

    def __init__(self, text: str, is_title: bool, sieve: Sieve, outliner: Outliner) -> None:
        self._said, self._is_title = statements(text, is_title), is_title
        self._sieve, self._outliner = sieve, outliner
        self._outlines: dict[int, Outline] = {}

    def passages(self) -> Iterator[tuple[Remark, list[Remark]]]:
        """Each sentence that may tell of a switch, and the sentences around it."""
        cues = TITLE_CUES if self._is_title else CUES
        for current in self._said:
            if self._sieve.has_a_cue(current.runs, cues):
                near = around(self._said, current)
                if self._sieve.has_two_ends([run for each in near for run in each.runs]):
                    yield current, near

    def outline(self, said: Remark) -> Outline:
        if said.start not in self._outlines:
            outline = self._outliner.outline(said.text, said.start, self._is_title)
            self._outlines[said.start] = outline
        return self._outlines[said.start]

    def choices(self, current: Remark, near: list[Remark], taken: set[int]) -> Iterator[Choice]:
        """For each lone end, but for the names that start at the `taken` places."""
        for end in lone_ends(self.outline(current), self._is_title):
            if taken.isdisjoint(use.start for use in end.uses):
                for use in _most_exact(end.uses):
                    found = candidates(end, use, self._mentions(use, current, near))
                    yield [(each, _switch(each.old, each.new, near, False)) for each in found]

    def _mentions(self, end: NameUse, current: Remark, near: list[Remark]) -> Iterator[RivalUse]:
        """Of the end's rivals."""
        for distance, said in enumerate(near, -near.index(current)):
            if self._sieve.has_a_rival(said.runs, end.topic):
                outline = self.outline(said)
                for place, use in outline.uses(0, len(outline.text)):
                    if use.topic.rivals(end.topic) and not _are_letters(use, end):
                        yield RivalUse(use, outline, place, distance)


def _switch(old: NameUse, new: NameUse, near: list[Remark], is_plain: bool) -> Switch:
    quoted = [each for each in near for end in (old, new) if each.start <= end.start < each.end]
    names = old.start, old.end, new.start, new.end
    return Switch(old.topic.id, new.topic.id, quoted[0].start, quoted[-1].end, *names, is_plain)


def _clash(one: Switch, other: Switch) -> bool:
    """Whether they are of one pair, or give one name the same part."""
    is_one_pair = {one.old, one.new} == {other.old, other.new}
    return is_one_pair or one.old_start == other.old_start or one.new_start == other.new_start


def _pairs(ends: Ends) -> list[tuple[NameUse, NameUse]]:
    """Of lists, rivals go together: from Python and MySQL to Go and Postgres."""
    olds, news = _most_exact(ends.olds), _most_exact(ends.news)
    kept = {old.topic.id for old in olds if not old.is_nickname} & {new.topic.id for new in news}
    pairs = [
        (old, new)
        for old, new in product(olds, news)
        if kept.isdisjoint((old.topic.id, new.topic.id)) and not _are_letters(old, new)
    ]
    rivals = [(old, new) for old, new in pairs if old.topic.rivals(new.topic)]
    if rivals or len(pairs) != 1 or not ends.is_explicit:
        return rivals
    is_sure = all(end.is_likely and not end.is_nickname for end in pairs[0])
    return pairs if is_sure else []


def _are_letters(one: NameUse, other: NameUse) -> bool:
    """Two lone letters are drives, plans or variables."""
    return one.end - one.start == other.end - other.start == 1


def _most_exact(uses: list[NameUse]) -> list[NameUse]:
    """Ubuntu Linux is Ubuntu, and Google Chrome is Chrome."""

    def yields(one: NameUse, other: NameUse) -> bool:
        if one.is_nickname and 0 <= other.start - one.end <= 1:
            return True
        return one.topic.id in other.topic.built_on and not other.is_nickname

    return [one for one in uses if not any(yields(one, other) for other in uses)]
