from techtrends.analysis.topics.tagger import Topics
from techtrends.errors import InvalidInput
from techtrends.index.fields.base import Known, QueryField
from techtrends.model import Indexable
from techtrends.preprocess.urls import site_of

_MOST_LABELS = 6


class SiteField(QueryField):
    name = "site"
    example = "database site:github.com"
    meaning = "Links to one site and its subdomains."
    is_facet = True

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        labels = post.site.split(".")[-_MOST_LABELS:] if post.site else []
        return [".".join(labels[start:]) for start in range(len(labels))]

    def facet(self, post: Indexable, values: set[str]) -> list[str]:
        return [post.site] if post.site else []

    def resolve(self, typed: str, known: Known) -> str:
        return site_name(typed)


def site_name(typed: str) -> str:
    """A path is refused, since the whole site would be taken for that part of it."""
    host, _, path = typed.split("://")[-1].partition("/")
    if path:
        raise InvalidInput(f"'{typed}' is no site; name one such as {host}, with no path.")
    return site_of(f"http://{host}") or host.lower()
