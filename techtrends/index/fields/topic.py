from difflib import get_close_matches

from techtrends.analysis.comments.reader import Reading
from techtrends.analysis.topics.tagger import Topics
from techtrends.errors import BadParameter
from techtrends.index.fields.base import CommentField, Known
from techtrends.model import Indexable, StoredComment
from techtrends.preprocess.tokens import fold


def topic_id(parameter: str, typed: str, topics: Topics) -> str:
    if topic := topics.resolve(typed.removeprefix("topic:")):
        return topic
    ids = {fold(name.spelling): name.topic.id for name in topics.names}
    near = dict.fromkeys(ids[name] for name in get_close_matches(fold(typed), ids, cutoff=0.7))
    advice = f"try {' or '.join(f'topic:{each}' for each in near)}, or " if near else ""
    raise BadParameter(parameter, f"no topic '{typed}'; {advice}see /topics/list.")


class TopicField(CommentField):
    name = "topic"
    example = "topic:go"
    meaning = "The technology, under any of its names and in that sense only."
    is_inferred = True

    def values(self, post: Indexable, topics: Topics) -> set[str]:
        return topics.tag(post.title, post.site)

    def values_in_text(self, post: Indexable, topics: Topics) -> list[str]:
        texts = filter(None, (post.body, post.text))
        return [topic for text in texts for topic in topics.tag(text, post.site)]

    def of_comment(self, comment: StoredComment, reading: Reading) -> set[str]:
        return reading.topics

    def resolve(self, typed: str, known: Known) -> str:
        return topic_id("query", typed, known.topics)

    def complete(self, prefix: str, known: Known, limit: int) -> list[tuple[str, str]]:
        """The topic named exactly so, then those with the commonest names."""
        prefix, exact, count = fold(prefix), known.topics.resolve(prefix), known.lexicon().count
        names = [
            name
            for name in known.topics.names
            if fold(name.spelling).startswith(prefix) or name.topic.id.startswith(prefix)
        ]
        names.sort(key=lambda name: (name.topic.id != exact, -min(map(count, name.words))))
        return list({name.topic.id: name.topic.name for name in names}.items())[:limit]

    def edition(self, topics: Topics) -> str:
        return f"{super().edition(topics)}.{topics.digest}"
