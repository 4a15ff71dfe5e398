from collections.abc import Iterator

from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.topics.tagger import Topics
from techtrends.errors import BadParameter
from techtrends.index.fields.base import Known, QueryField
from techtrends.model import Indexable


class EventField(QueryField):
    """A value is a kind of event, or `kind@company` for one about that company."""

    name = "event"
    example = "event:layoffs"
    meaning = "Posts that report a kind of business news."
    is_facet = True

    def values(self, post: Indexable, topics: Topics) -> Iterator[str]:
        return _reported(post, in_title=True)

    def values_in_text(self, post: Indexable, topics: Topics) -> Iterator[str]:
        return _reported(post, in_title=False)

    def facet(self, post: Indexable, values: set[str]) -> list[str]:
        return [value for value in values if "@" not in value]

    def resolve(self, typed: str, known: Known) -> str:
        if typed.lower() in EVENT_NAMES:
            return typed.lower()
        raise BadParameter("query", f"no event '{typed}'; there are: {', '.join(EVENT_NAMES)}.")


def _reported(post: Indexable, in_title: bool) -> Iterator[str]:
    for event in post.labels.events if post.labels else ():
        if event.in_title == in_title:
            yield event.name
            if event.company:
                yield f"{event.name}@{event.company}"
