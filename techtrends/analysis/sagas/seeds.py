"""Whether a burst is an affair, or only a name that happens to come up often."""

import re
from collections import Counter
from collections.abc import Container

from techtrends.analysis.sagas.bursts import Burst, surprise
from techtrends.analysis.sagas.uses import Uses, count_between
from techtrends.times import DAY

_LEAST_RISE = 5
# A word that rises so much is being used as a name: xz.
_WORD_RISE = 40
# Stories of one site, or with numbers in turn, are a series or a schedule, not news.
_LEAST_SITES, _MOST_OF_ONE_SITE = 3, 0.7
_INSTALMENT = re.compile(r"\b(?:part|day|episode|lesson|chapter)\W{1,3}\d{1,2}\b", re.IGNORECASE)
# The surprise that a burst needs where this share of its stories are tied, and where none is.
_WELL_TIED, _TIED_SURPRISE, _UNTIED_SURPRISE = 0.7, 13, 30
# A saga that readers may have seen needs less to last than it did to form.
_TO_LAST = 0.7
# A weaker burst has only its tied stories.
_STRONG = 22
# At this rise, few of a burst's stories can be the name's everyday ones.
_RARE_RISE = 12
# Below it, up to so many must be tied, and the others count only on days with such a rise.
_LEAST_TIED, _DAYS_RISE = 0.4, 8
# A word ties stories if they use it more than chance would, and have much of its use in their
# days. "Apple" goes with "iPhone" in any week, and so ties nothing.
_TIE_SURPRISE, _TIE_SHARE = 3.0, 0.7
# Below this rise a name is familiar, and its other words tie nothing: "Supreme" always has "Court".
_FAMILIAR_RISE = 20
# One post on a known subject draws others. With none retold by a second site, most must be tied.
_KNOWN_RATE, _TIED_IF_UNTOLD = 1e-4, 0.6


def seed(
    uses: Uses, burst: Burst, whole_name: Container[int], in_sagas: Container[int]
) -> set[int]:
    """The stories with which the burst starts a saga, if it does."""
    stories = burst.stories
    lasts = 2 * sum(story in in_sagas for story in stories) > len(stories)
    leniency = _TO_LAST if lasts else 1
    is_strong = burst.surprise >= _STRONG * leniency
    if (
        burst.surprise < _TIED_SURPRISE * leniency
        or burst.rise < _LEAST_RISE * leniency
        or not (uses.terms.is_name[burst.term] or (is_strong and burst.rise >= _WORD_RISE))
        or _is_series(uses, burst)
    ):
        return set()
    is_untold = len(burst.places) == len(stories)
    may_be_a_fashion = is_untold and uses.terms.usual_rate[burst.term] > _KNOWN_RATE
    is_familiar = may_be_a_fashion or burst.rise < _FAMILIAR_RISE
    name = whole_name if is_familiar else uses.terms.words[burst.term].tolist()
    tied = _tied(uses, burst, name)
    share = len(tied) / len(stories)
    needed = _UNTIED_SURPRISE - (_UNTIED_SURPRISE - _TIED_SURPRISE) * share / _WELL_TIED
    if burst.surprise < needed * leniency or share < _TIED_IF_UNTOLD * may_be_a_fashion * leniency:
        return set()
    if is_strong and burst.rise >= _RARE_RISE:
        return set(stories)
    everyday = (_RARE_RISE - burst.rise) / (_RARE_RISE - _LEAST_RISE) if is_strong else 1
    if share < _LEAST_TIED * everyday * leniency:
        return set()
    return tied | _of_busiest_days(uses, burst) if is_strong else tied


def _is_series(uses: Uses, burst: Burst) -> bool:
    headlines = [uses.headlines[place] for place in burst.places]
    sites = Counter(headline.site for headline in headlines)
    numbered = sum(_INSTALMENT.search(headline.title) is not None for headline in headlines)
    return (
        len(sites) < _LEAST_SITES
        or max(sites.values()) > _MOST_OF_ONE_SITE * len(headlines)
        or 2 * numbered >= len(headlines)
    )


def _tied(uses: Uses, burst: Burst, name: Container[int]) -> set[int]:
    """The most stories of the burst that hang together by words other than the name."""
    words = {story: uses.words_of(story) for story in burst.stories}
    counts = Counter(word for own in words.values() for word in own if word not in name)
    start = uses.times[burst.places[0]]
    chances = min(burst.expected / burst.usual_rate, int(uses.begun(start, start + 7 * DAY)))
    ties = {
        word
        for word, count in counts.items()
        if count - 1 >= _TIE_SHARE * chances * uses.shares[word]
        and surprise(count - 1, (len(words) - 1) * uses.shares[word]) >= _TIE_SURPRISE
    }
    groups: list[set[int]] = []
    for word in sorted(ties):
        group = {story for story, own in words.items() if word in own}
        apart = [other for other in groups if group.isdisjoint(other)]
        groups = [*apart, group.union(*(other for other in groups if group & other))]
    return max(groups, key=len, default=set())


def _of_busiest_days(uses: Uses, burst: Burst) -> set[int]:
    times = uses.times[burst.places]
    around = times - 3 * DAY // 2, times + 3 * DAY // 2
    busy = count_between(times, *around) >= _DAYS_RISE * burst.usual_rate * uses.begun(*around)
    return set(uses.stories[burst.places[busy]].tolist())
