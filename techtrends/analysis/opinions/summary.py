"""Many people's judgements, in groups by what they are about."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from techtrends.analysis.opinions.reader import Judgement
from techtrends.preprocess.tokens import tokens

# What a quotation's clarity counts for less, with each one before it from the same thread.
_SAME_THREAD = 0.1


class Voice(NamedTuple):
    judgement: Judgement
    clarity: float
    comment: int
    person: Hashable
    thread: Hashable


def by_aspect(voices: Iterable[Voice]) -> dict[str, list[Voice]]:
    """Each person once, with their clearest sentence. The aspect of most people comes first."""
    people: dict[Hashable, Voice] = {}
    for voice in sorted(voices, key=lambda voice: (-voice.clarity, voice.comment)):
        people.setdefault(voice.person, voice)
    groups = defaultdict(list)
    for voice in people.values():
        groups[voice.judgement.aspect].append(voice)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def varied(voices: list[Voice], most: int) -> list[Voice]:
    """The clearest, but from many threads, and with no sentence twice."""
    before: Counter[Hashable] = Counter()
    worth: dict[tuple[str, ...], tuple[float, Voice]] = {}
    for voice in voices:
        merit = voice.clarity - _SAME_THREAD * before[voice.thread]
        worth.setdefault(tuple(tokens(voice.judgement.sentence)), (merit, voice))
        before[voice.thread] += 1
    return [voice for _, voice in sorted(worth.values(), key=lambda pair: -pair[0])[:most]]
