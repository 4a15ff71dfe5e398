from itertools import count

from techtrends.model import Comment
from tests.support import at

TO_POSTGRES = "We moved from MongoDB to Postgres."
TO_MONGO = "We moved from Postgres to MongoDB."
_ids = count(1000)


def said(
    text, author="ann", when="2024-03-15T13:00", id=None, source="hackernews", parent="1", **fields
):
    return Comment(source, str(id or next(_ids)), at(when), parent, text, author, parent, **fields)


def counts(reply):
    return {f"{flow.old}>{flow.new}": flow.count for flow in reply.results}
