"""Which words and word pairs were already in use in titles, and how they were written."""

import gzip
from functools import cache, partial

from techtrends.analysis.companies.base import DATA


def _read(name: str) -> frozenset[str]:
    return frozenset(gzip.decompress((DATA / f"{name}.txt.gz").read_bytes()).decode().split("\n"))


# Words often written in lower case.
common_words = cache(partial(_read, "common_words"))
# Other frequent words: places, people, languages, products.
famous_names = cache(partial(_read, "famous_names"))
# The few thousand most used of both kinds.
frequent_words = cache(partial(_read, "frequent_words"))
# Words of neither kind that more than one title used.
rare_words = cache(partial(_read, "rare_words"))
# Pairs such as "machine learning" and "new york".
phrases = cache(partial(_read, "phrases"))
