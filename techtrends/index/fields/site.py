from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import Known, QueryField
from techtrends.model import Indexable
from techtrends.preprocess.urls import site_name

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
