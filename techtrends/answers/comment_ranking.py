"""The order of the best comments, by what their text shows and the index can't."""

from collections import Counter

import numpy as np

from techtrends.answers.marking import Marker
from techtrends.answers.request import Desk
from techtrends.effort import checkpoint
from techtrends.index.comments.matches import Hit
from techtrends.preprocess.excerpts import excerpt, own_words
from techtrends.store import comments

CANDIDATES = 120
# A passage takes about 8 ms to embed.
_EMBEDDED = 14
# The weights of a score's parts.
_BM25, _WORDS, _CLOSE, _TITLE, _SUBSTANCE, _QUOTED, _MEANING = 0.4, 1.0, 0.3, 0.3, 0.5, -1.0, 3.0
# In characters: words this far apart are half as close, and a comment says something from the
# first length to the second.
_APART, _LENGTHS = 40, (30, 400)
# For each better comment of the same thread.
_REPEAT = 0.15


def reranked(desk: Desk, hits: list[Hit], marker: Marker, question: str | None) -> list[Hit]:
    """With a `question`, the leading passages are also compared with it by their embeddings."""
    with desk.workspace.db.read() as connection:
        stored = comments.by_ids(connection, [hit.id for hit in hits])
        posts = comments.posts_of(connection, ((c.source, c.thread) for c in stored.values()))
    hits = [hit for hit in hits if hit.id in stored]
    scores, passages = np.zeros(len(hits)), []
    best = max((hit.key for hit in hits), default=0)
    for place, hit in enumerate(hits):
        comment = stored[hit.id]
        found = excerpt(comment.text, marker.marks)
        post = posts.get((comment.source, comment.thread))
        in_title = {mark.word for mark in marker.marks(post.title)} if post else ()
        length = np.log(len(own_words(comment.text)) + 1)
        scores[place] = (
            _BM25 * hit.key / (best or 1)
            + (_WORDS * found.words + _TITLE * len(in_title)) / max(len(marker), 1)
            + _CLOSE * (found.words > 1) / (1 + found.reach / (_APART * max(found.words - 1, 1)))
            + _SUBSTANCE * np.interp(length, np.log(_LENGTHS), (0, 1))
            + _QUOTED * found.is_quoted
        )
        passages.append(found.text)
    if question and hits:
        leading = np.argsort(-scores, kind="stable")[:_EMBEDDED]
        scores[leading] += _MEANING * _closeness(desk, question, [passages[at] for at in leading])
    seen: Counter[int] = Counter()
    for place in np.argsort(-scores, kind="stable").tolist():
        scores[place] -= _REPEAT * seen[hits[place].thread]
        seen[hits[place].thread] += 1
    return [hits[place] for place in np.argsort(-scores, kind="stable")]


def _closeness(desk: Desk, question: str, passages: list[str]) -> np.ndarray:
    """How much nearer each is than the farthest; 0 without a model."""
    meaning = desk.snapshot.meaning
    if (asked := meaning.probe([], question).embedding) is None:
        return np.zeros(len(passages))
    checkpoint()
    cosines = meaning.embed(passages) @ asked
    return cosines - cosines.min()
