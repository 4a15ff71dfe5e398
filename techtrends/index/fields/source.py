from techtrends.analysis.comments.reader import Reading
from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import CommentField, Known
from techtrends.model import Indexable, StoredComment, source_name, unknown_sources


class SourceField(CommentField):
    name = "source"
    example = "source:hackernews"
    meaning = "Posts of one source."
    is_facet = True

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [post.source.lower()]

    def of_comment(self, comment: StoredComment, reading: Reading) -> list[str]:
        return [comment.source.lower()]

    def resolve(self, typed: str, known: Known) -> str:
        name = source_name(known.sources, typed)
        if known.sources:
            known.notices += unknown_sources(known.sources, [name])
        return name
