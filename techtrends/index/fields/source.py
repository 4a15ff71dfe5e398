from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import Known, QueryField
from techtrends.model import Indexable, source_name


class SourceField(QueryField):
    name = "source"
    example = "source:hackernews"
    meaning = "Posts of one source."
    is_facet = True

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [post.source.lower()]

    def resolve(self, typed: str, known: Known) -> str:
        return source_name(known.sources, typed)
