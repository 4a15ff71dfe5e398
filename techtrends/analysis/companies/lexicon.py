"""Which words and word pairs were already in use in titles, and how they were written."""

import gzip
from functools import cached_property

from techtrends.analysis.companies.base import DATA


class Lexicon:
    """Each list is read when first needed; most runs need no word pairs."""

    @cached_property
    def common_words(self) -> frozenset[str]:
        """Words often written in lower case."""
        return self._read("common_words")

    @cached_property
    def famous_names(self) -> frozenset[str]:
        """Other frequent words: places, people, languages, products."""
        return self._read("famous_names")

    @cached_property
    def frequent_words(self) -> frozenset[str]:
        """The few thousand most used of both kinds."""
        return self._read("frequent_words")

    @cached_property
    def rare_words(self) -> frozenset[str]:
        """Words of neither kind that more than one title used."""
        return self._read("rare_words")

    @cached_property
    def phrases(self) -> frozenset[str]:
        """Pairs such as "machine learning" and "new york"."""
        return self._read("phrases")

    def _read(self, name: str) -> frozenset[str]:
        packed = (DATA / f"{name}.txt.gz").read_bytes()
        return frozenset(gzip.decompress(packed).decode().split("\n"))
