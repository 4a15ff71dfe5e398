"""Which of a story's posts best reports what happened."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from techtrends.analysis.stories import reading, voice
from techtrends.analysis.stories.words import lay_out
from techtrends.times import DAY

_NO_REPORT_SHARE = 0.5
_NO_PAGE_SHARE = 0.7
_FILE_TAGS = ("[pdf]", "[video]", "[audio]")
_ATTEMPT_SHARE = 0.7
_OWN_SITE_BONUS = 0.15


class Headed(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def time(self) -> int: ...
    @property
    def site(self) -> str | None: ...


def best_report(posts: Sequence[Headed], popularity: np.ndarray) -> int:
    """The place of the post that says what the others say, early, and that people read.

    A post on the site of one whom the titles name is the news at its source. Ties go to the first.
    """
    if len(posts) == 1:
        return 0
    words = lay_out([reading.read(post.title) for post in posts])
    says = np.zeros((len(posts), len(words.keys)))
    says[words.post, words.term] = 1
    times = np.array([post.time for post in posts])
    # Reports come first and comment follows. One early rumour does not set the clock.
    delay = np.maximum(times - np.quantile(times, 0.25, method="lower"), 0)
    timely = 0.5 + 0.5 * np.exp(-delay / (DAY / 2))
    # Each word counts by the other posts that use it, and a name more.
    gist = (timely @ says - timely[:, None] * says + 0.1) * (1 + words.name_share)
    agreement = (says * gist).sum(axis=1) / np.sqrt(says.sum(axis=1) + 2)

    named = set(words.keys[words.name_share > 0.5].tolist())
    form = np.array([_form(post, named) for post in posts])
    return int(np.argmax(agreement * timely * form * (1 + np.nan_to_num(popularity, nan=0.5))))


def _form(post: Headed, named: set[int]) -> float:
    is_cut_off = post.title.endswith(("...", "…"))
    share = _NO_REPORT_SHARE if is_cut_off or voice.is_commentary(post.title) else 1
    share *= _ATTEMPT_SHARE if voice.is_undone(post.title) else 1
    if post.site is None or post.title.lower().endswith(_FILE_TAGS):
        return share * _NO_PAGE_SHARE
    is_source = any(reading.word_key(label) in named for label in post.site.split(".")[:-1])
    return share * (1 + _OWN_SITE_BONUS * is_source)
