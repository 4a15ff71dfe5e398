from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields.base import QueryField
from techtrends.model import Indexable


class ChannelField(QueryField):
    name = "channel"
    example = "channel:programming"
    meaning = "Posts of one subreddit or feed."

    def values(self, post: Indexable, topics: Topics) -> list[str]:
        return [post.channel.lower()] if post.channel else []
