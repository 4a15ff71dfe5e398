"""For each company, the others that are tied to it by readers or by content."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from techtrends.analysis.browsemap.cooccurrence import Ranking
from techtrends.analysis.browsemap.log import Array
from techtrends.analysis.browsemap.propensity import FEATURES, STARTING_WEIGHTS, Candidates
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS

CANDIDATES = 40
_COMPANIES_AT_ONCE = 128
# Ties between companies with few posts are mostly chance; this many posts halves the doubt.
_FEW_POSTS = 5

# A company's place, with the places of its candidates and their features.
_Found = Iterator[tuple[int, tuple[Array, Array]]]


class Companies:
    """`industries` has every company to be compared; `posts` are titles with those they name."""

    def __init__(
        self, industries: Mapping[str, str | None], posts: Iterable[tuple[str, Sequence[str]]]
    ) -> None:
        self.keys = list(industries)
        self._place = {key: place for place, key in enumerate(self.keys)}
        numbers: dict[str | None, int] = {None: 0}
        self._industry = np.array(
            [numbers.setdefault(i, len(numbers)) for i in industries.values()]
        )

        vocabulary: dict[str, int] = {}
        named, worded = [], []
        for title, companies in posts:
            named.append([self._place[key] for key in companies])
            told = dict.fromkeys(word for word in tokens(title) if word not in STOP_WORDS)
            worded.append([vocabulary.setdefault(word, len(vocabulary)) for word in told])
        by_company = _incidence(named, len(self.keys)).T.tocsr()
        posts_of = by_company.sum(axis=1)
        self.prominence = np.log1p(posts_of) / np.log1p(posts_of.max(initial=1))

        shrunk = diags_array((posts_of + _FEW_POSTS) ** -0.5) @ by_company
        self._named_together = (shrunk @ shrunk.T).sqrt().tocsr()
        words = (by_company @ _incidence(worded, len(vocabulary))).log1p()
        holders = np.bincount(words.indices, minlength=len(vocabulary))
        words = words @ diags_array(np.log((np.count_nonzero(posts_of) + 1) / (holders + 0.5)))
        trust = np.sqrt(posts_of / (posts_of + _FEW_POSTS))
        lengths = np.sqrt(words.power(2).sum(axis=1))
        self._words = (diags_array(trust / np.maximum(lengths, 1e-9)) @ words).tocsr()

    def ties(self, ranking: Ranking, keys: Mapping[int, str]) -> csr_array:
        """A browsemap as a matrix over these companies, with each list's best scored 1."""
        ties = [
            (score, self._place[keys[source]], self._place[keys[target]])
            for source, targets, scores in ranking.lists()
            for target, score in zip(targets, scores / scores[0], strict=True)
            if keys[source] in self._place and keys[target] in self._place
        ]
        score, source, target = np.reshape(ties, (-1, 3)).T
        size = len(self.keys)
        return csr_array((score, (source.astype(int), target.astype(int))), shape=(size, size))

    def candidates(self, followed: csr_array, viewed: csr_array) -> dict[str, Candidates]:
        is_known = self.prominence + followed.sum(axis=1) + viewed.sum(axis=1) > 0
        found = dict(self._by_every_tie(np.flatnonzero(is_known), followed, viewed))
        found.update(self._by_industry(~is_known))
        keys = np.array(self.keys, object)
        return {
            self.keys[place]: Candidates(keys[chosen].tolist(), features)
            for place, (chosen, features) in sorted(found.items())
            if len(chosen)
        }

    def _by_every_tie(self, places: Array, followed: csr_array, viewed: csr_array) -> _Found:
        words = self._words.T.tocsr()
        for start in range(0, len(places), _COMPANIES_AT_ONCE):
            block = places[start : start + _COMPANIES_AT_ONCE]
            industry = self._industry[block, None]
            ties = (followed[block], viewed[block], self._named_together[block])
            features = np.empty((len(FEATURES), len(industry), len(self.keys)), dtype=np.float32)
            for place, matrix in enumerate((*ties, self._words[block] @ words)):
                matrix.astype(np.float32).toarray(out=features[place])
            features[4] = (industry == self._industry) & (industry > 0)
            features[5] = self.prominence
            strength = np.tensordot(np.array(STARTING_WEIGHTS[:-1], np.float32), features, 1)
            # Prominence alone ties nothing.
            strength *= features[:5].any(axis=0)
            for row, place in enumerate(block):
                strength[row, place] = 0
                chosen = _greatest(strength[row])
                yield place, (chosen, features[:, row, chosen].T)

    def _by_industry(self, is_wanted: Array) -> _Found:
        """Most companies have neither posts nor readers, and need not be compared with all."""
        features = np.zeros((len(self.keys), len(FEATURES)), dtype=np.float32)
        features[:, 4], features[:, 5] = 1, self.prominence
        ranked = np.argsort(-self.prominence, kind="stable")
        for industry in np.unique(self._industry[self._industry > 0]):
            peers = ranked[self._industry[ranked] == industry]
            for place in peers[is_wanted[peers]].tolist():
                chosen = np.sort(peers[peers != place][:CANDIDATES])
                yield place, (chosen, features[chosen])

    def most_prominent(self) -> Candidates:
        chosen = _greatest(self.prominence)
        features = np.zeros((len(chosen), len(FEATURES)), dtype=np.float32)
        features[:, -1] = self.prominence[chosen]
        return Candidates([self.keys[i] for i in chosen], features)


def _greatest(values: Array) -> Array:
    """The places of the greatest positive values, in order of place."""
    places = np.flatnonzero(values > 0)
    if len(places) > CANDIDATES:
        places = np.sort(places[np.argpartition(-values[places], CANDIDATES)[:CANDIDATES]])
    return places


def _incidence(rows: Sequence[Sequence[int]], columns: int) -> csr_array:
    ends = np.cumsum([0, *map(len, rows)])
    indices = np.fromiter((column for row in rows for column in row), dtype=np.int32)
    return csr_array((np.ones(len(indices)), indices, ends), shape=(len(rows), columns))
