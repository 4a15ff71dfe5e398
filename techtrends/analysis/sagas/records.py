"""Stories that report one business event are one affair, though the firm's name may not burst."""

from collections.abc import Collection, Iterable, Iterator

from techtrends.analysis.sagas.bursts import LONGEST, LONGEST_PAUSE
from techtrends.analysis.sagas.uses import Uses

# Four stories of a post each make a saga, and so do two with six posts between them.
_LEAST_STORIES_AND_POSTS = 8


def with_records(
    uses: Uses, sagas: list[set[int]], records: Iterable[Collection[int]]
) -> list[set[int]]:
    """Each record's stories join the saga that has a third of their posts, or else start one."""
    sagas = [set(saga) for saga in sagas]
    place_of = {story: place for place, saga in enumerate(sagas) for story in saga}
    for run in (run for record in records for run in _runs(uses, record)):
        free = {story for story in run if story not in place_of}
        places = [place_of[story] for story in run if story in place_of]
        if 3 * uses.posts_of(free) <= 2 * uses.posts_of(run):
            place = max(places, key=places.count)
        elif len(free) > 1 and len(free) + uses.posts_of(free) >= _LEAST_STORIES_AND_POSTS:
            place = len(sagas)
            sagas.append(set())
        else:
            continue
        sagas[place] |= free
        place_of |= dict.fromkeys(free, place)
    return sagas


def _runs(uses: Uses, stories: Collection[int]) -> Iterator[list[int]]:
    """A record can span years, but a saga ends where a burst would."""
    run: list[int] = []
    for began, story in sorted((uses.began[each], each) for each in stories if each in uses.began):
        if run and (
            began - uses.began[run[-1]] > LONGEST_PAUSE or began - uses.began[run[0]] > LONGEST
        ):
            yield run
            run = []
        run.append(story)
    if run:
        yield run
