"""The measures of accuracy, for the benchmarks and for the floors in `tests/accuracy`."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence, Set


def precision_recall(found: Set[Hashable], true: Set[Hashable]) -> tuple[float, float]:
    """Finding nothing scores zero on both."""
    right = len(found & true)
    return right / max(1, len(found)), right / len(true)


def ndcg_at_10(ranked: Sequence[str], gains: Mapping[str, int]) -> float:
    def gain(grades: list[int]) -> float:
        return sum(grade / math.log2(place + 2) for place, grade in enumerate(grades[:10]))

    return gain([gains.get(key, 0) for key in ranked]) / gain(sorted(gains.values(), reverse=True))


def b_cubed(found: Sequence[Hashable], true: Sequence[Hashable]) -> tuple[float, float, float]:
    """F1, precision and recall of a clustering, given as each item's cluster."""
    pairs = list(zip(found, true, strict=True))
    common, found_sizes, true_sizes = Counter(pairs), Counter(found), Counter(true)
    precision = sum(common[pair] / found_sizes[pair[0]] for pair in pairs) / len(pairs)
    recall = sum(common[pair] / true_sizes[pair[1]] for pair in pairs) / len(pairs)
    return 2 * precision * recall / (precision + recall), precision, recall
