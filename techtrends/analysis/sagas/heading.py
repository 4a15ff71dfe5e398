"""Which post heads a saga."""

from collections.abc import Sequence

import numpy as np

from techtrends.analysis.stories import reading
from techtrends.analysis.stories.headlines import Headed, best_report
from techtrends.analysis.stories.ranking import attention
from techtrends.analysis.stories.words import lay_out

# A name in this share of the titles is the affair's.
_COMMON = 0.25
# Stories with this share of the greatest weight contend, with so many posts at most.
_CONTENDING, _MOST_CONTENDERS = 0.7, 30
# A later turn makes sense only to those who know how it began, so the last weighs this much.
_LAST_TURN = 0.14


def heading(posts: Sequence[Headed], stories: np.ndarray, popularity: np.ndarray) -> int:
    """The place of the best report that names the affair, in the stories that led early."""
    words = lay_out([reading.read(post.title) for post in posts])
    is_name = (np.bincount(words.term) >= _COMMON * len(posts)) & (words.name_share > 0.5)
    places = np.unique(words.post[is_name[words.term]])
    if not len(places):
        places = np.arange(len(posts))
    weights = _weights(posts, stories, popularity)[places]
    order = np.argsort(-weights, kind="stable")[:_MOST_CONTENDERS]
    places = places[order[weights[order] >= _CONTENDING * weights.max()]]
    return int(places[best_report([posts[place] for place in places], popularity[places])])


def _weights(posts: Sequence[Headed], stories: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """Of each post's story. Attention is the clock, so an ignored forerunner does not start it."""
    _, groups = np.unique(stories, return_inverse=True)
    drawn = attention(groups, popularity)
    began = np.full(len(drawn), np.inf)
    np.minimum.at(began, groups, [post.time for post in posts])
    order = np.argsort(began)
    before = np.append(0, np.cumsum(drawn[order]))[np.searchsorted(began[order], began)]
    return (drawn * _LAST_TURN ** (before / drawn.sum()))[groups]
