"""The fields of the query language. To add one, write its file and name it in `_ALL`."""

from techtrends.analysis.topics.tagger import Topics
from techtrends.index.fields import author, channel, company, event, of_jobs, site, source, topic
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
_OF_JOBS = (of_jobs.RemoteField, of_jobs.LocationField, of_jobs.VisaField, of_jobs.SalaryField)
JOB_FIELDS: dict[str, of_jobs.JobField] = {field.name: field() for field in _OF_JOBS}


def recipe(topics: Topics) -> str:
    """Changes whenever a post might get other tags, so that older snapshots are built again."""
    return " ".join(field.edition(topics) for field in FIELDS.values())
