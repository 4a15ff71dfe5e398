from functools import lru_cache

from techtrends.analysis.comments.reader import Reading
from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import CommentField, Known
from techtrends.model import Indexable, StoredComment
from techtrends.preprocess.tokens import fold


class AuthorField(CommentField):
    name = "author"
    example = "author:pg"
    meaning = "Posts by one person, in any letter case."

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [_plain(post.author)] if post.author else []

    def of_comment(self, comment: StoredComment, reading: Reading) -> list[str]:
        return [_plain(comment.author)] if comment.author else []

    def resolve(self, typed: str, known: Known) -> str:
        return _plain(typed)


@lru_cache(2**14)
def _plain(name: str) -> str:
    """People write @name, and Reddit's feeds /u/name."""
    return " ".join(fold(name).split()).lstrip("@/").removeprefix("u/")
