"""The commonest values of a field, which each part counts for itself."""

from collections import Counter
from typing import Any


def commonest(field: str, size: int, **options: Any) -> dict[str, Any]:
    """The aggregation that asks a part for so many."""
    return {"terms": {"field": field, "size": size, "segment_size": size, **options}}


class ValueCounts:
    """The parts' answers to the aggregation of this name, joined."""

    def __init__(self, answers: list[dict[str, Any]], name: str) -> None:
        self.buckets = [bucket for answer in answers for bucket in answer[name]["buckets"]]
        self._counts: Counter[Any] = Counter()
        for bucket in self.buckets:
            self._counts[bucket["key"]] += bucket["doc_count"]
        # The uses of values that some part left out. Unless it is 0, any count may be too low.
        self.left_out: int = sum(answer[name]["sum_other_doc_count"] for answer in answers)
        self.total = self._counts.total() + self.left_out

    def likely(self, count: int) -> list[Any]:
        """The values to count again, if so many are wanted."""
        return [value for value, _ in self._counts.most_common(2 * count)]

    def ranked(self, count: int) -> list[tuple[Any, int]]:
        return sorted(self._counts.items(), key=lambda pair: (-pair[1], pair[0]))[:count]
