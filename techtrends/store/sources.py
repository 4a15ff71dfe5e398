"""The sources of which posts or comments are stored."""

from sqlalchemy import Connection

from techtrends.store import comments, posts


def names(connection: Connection) -> set[str]:
    """As they were written. Requests and indexes have them in lower case."""
    return {*posts.source_names(connection), *comments.holdings(connection)}


def in_lower_case(connection: Connection) -> list[str]:
    return sorted({name.lower() for name in names(connection)})
