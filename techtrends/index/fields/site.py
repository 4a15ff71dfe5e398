from techtrends.analysis.comments.reader import Reading
from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import CommentField, Known
from techtrends.model import Indexable, StoredComment
from techtrends.preprocess.urls import site_name

_MOST_LABELS = 6


class SiteField(CommentField):
    name = "site"
    example = "database site:github.com"
    meaning = "Links to one site and its subdomains."
    is_facet = True

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return self.widened(post.site) if post.site else []

    def widened(self, value: str) -> list[str]:
        labels = value.split(".")[-_MOST_LABELS:]
        return [".".join(labels[start:]) for start in range(len(labels))]

    def facet(self, post: Indexable, values: set[str]) -> list[str]:
        return [post.site] if post.site else []

    def of_comment(self, comment: StoredComment, reading: Reading) -> set[str]:
        return reading.sites

    def resolve(self, typed: str, known: Known) -> str:
        return site_name(typed)
