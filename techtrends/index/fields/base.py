"""What a field of the query language is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from techtrends.analysis.comments.reader import Reading
from techtrends.analysis.terms.lexicon import Lexicon
from techtrends.analysis.topics.tagger import Topics
from techtrends.model import Indexable, StoredComment
from techtrends.versions import VERSIONS


@dataclass
class Known:
    """The names that a typed value is looked up in."""

    topics: Topics
    sources: Collection[str]
    lexicon: Callable[[], Lexicon]
    # The id for any name of a company; the ids and names of so many that begin with a prefix.
    company: Callable[[str], str | None]
    companies: Callable[[str, int], list[tuple[str, str]]]
    # The ids of those that may be meant by what is no company's name.
    near_companies: Callable[[str], list[str]]
    # What the reader should be told of the lookups.
    notices: list[str] = field(default_factory=list)


class QueryField(ABC):
    """`name:value` matches the posts that were tagged with that value."""

    name: ClassVar[str]
    # For the help of the API, the commands and the pages.
    example: ClassVar[str]
    meaning: ClassVar[str]
    # Whether a search can count its matches by `facet`.
    is_facet: ClassVar[bool] = False

    @abstractmethod
    def values(self, post: Indexable, topics: Topics) -> Iterable[str]:
        """Those that hold of the post itself, or that its title shows."""

    def values_in_text(self, post: Indexable, topics: Topics) -> Iterable[str]:
        """Those that don't count with `in=title`."""
        return ()

    def facet(self, post: Indexable, values: set[str]) -> Iterable[str]:
        """Which of all its values the post is counted under."""
        return values

    def resolve(self, typed: str, known: Known) -> str:
        """The value as the index holds it."""
        return typed.lower()

    def complete(self, prefix: str, known: Known, limit: int) -> list[tuple[str, str]]:
        """The values that may be meant, each with its label."""
        return []

    def edition(self, topics: Topics) -> str:
        """A snapshot whose recipe lacks this word has no values of the field, or older ones."""
        return f"{self.name}@{VERSIONS['fields']}"


class CommentField(QueryField):
    """A field that tags comments too."""

    # Whether its values come from a list or a model, so that a newer one may know more of them.
    is_inferred: ClassVar[bool] = False

    @abstractmethod
    def of_comment(self, comment: StoredComment, reading: Reading) -> Collection[str]:
        """The values that a facet counts it under."""

    def widened(self, value: str) -> Sequence[str]:
        """The value, and the wider ones that hold wherever it does."""
        return (value,)
