"""The fields of the query language. To add one, write its file and name it in `_ALL`."""

from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields import author, channel, company, event, site, source, topic
from techtrends.index.fields.base import CommentField

_ALL = (
    source.SourceField(),
    site.SiteField(),
    channel.ChannelField(),
    author.AuthorField(),
    topic.TopicField(),
    company.CompanyField(),
    event.EventField(),
)
FIELDS = {field.name: field for field in _ALL}
COMMENT_FIELDS = {field.name: field for field in _ALL if isinstance(field, CommentField)}


def recipe(topics: Topics) -> str:
    """Changes whenever a post might get other tags, so that older snapshots are built again."""
    return " ".join(field.edition(topics) for field in FIELDS.values())
