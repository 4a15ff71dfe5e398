from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import Known, QueryField
from techtrends.model import Indexable
from techtrends.preprocess.tokens import fold


class AuthorField(QueryField):
    name = "author"
    example = "author:pg"
    meaning = "Posts by one person, in any letter case."

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [_plain(post.author)] if post.author else []

    def resolve(self, typed: str, known: Known) -> str:
        return _plain(typed)


def _plain(name: str) -> str:
    """People write @name, and Reddit's feeds /u/name."""
    return " ".join(fold(name).split()).lstrip("@/").removeprefix("u/")
