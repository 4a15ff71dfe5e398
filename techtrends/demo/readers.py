"""Made-up visits, which fill "also viewed", "also followed" and related searches."""

from collections.abc import Iterator, Sequence
from random import Random

from techtrends.analysis.browsemap import keys
from techtrends.demo import words
from techtrends.store.browsemap.activity import ActivityRow
from techtrends.times import DAY

_VISITORS = 600
_DAYS = 10
_POSTS_IN_A_GROUP = 6


def visits(post_ids: Sequence[int], now: int) -> Iterator[ActivityRow]:
    """Each visitor keeps to a few posts, one sector and one line of searches."""
    random = Random(2)
    for number in range(_VISITORS):
        first = random.randrange(0, len(post_ids), _POSTS_IN_A_GROUP)
        posts = list(post_ids[first : first + _POSTS_IN_A_GROUP])
        sector = random.choice(words.FIRMS).sector
        firms = [firm.id for firm in words.FIRMS if firm.sector == sector]
        random.shuffle(posts)
        random.shuffle(firms)
        steps = [
            *((keys.QUERY, query, "search") for query in random.choice(words.SEARCHES)),
            *((keys.POST, str(post), action) for post in posts for action in ("click", "view")),
            *((keys.COMPANY, firm, action) for firm in firms[:3] for action in ("view", "follow")),
        ]
        start = now - 3600 - number * _DAYS * DAY // _VISITORS
        for place, step in enumerate(steps):
            yield ActivityRow(f"demo{number}", *step, start + 30 * place)
