"""How an operator names a post: by the API's id (42), or by its source's (hackernews:8863)."""

from sqlalchemy import Connection

from techtrends.errors import NotFound
from techtrends.model import Key, source_name
from techtrends.store import documents, hiding, posts, removals

_LONGEST_ID = 18


def key_of(connection: Connection, reference: str) -> Key:
    """A source's id may name a post that is not stored."""
    reference = reference.strip().encode(errors="replace").decode()
    source, _, source_id = reference.partition(":")
    if source_id and not source_id.startswith("//"):
        names = sorted({*posts.source_names(connection), *removals.source_names(connection)})
        known = {name.lower(): name for name in names}
        if (name := source_name(known, source)) not in known:
            raise NotFound(f"There is no source '{source}'; there are: {', '.join(known)}.")
        return source if source in names else known[name], source_id
    if not (reference.isdecimal() and len(reference) <= _LONGEST_ID):
        raise NotFound(
            f"'{reference}' is neither an id such as 42 nor a SOURCE:ID like hackernews:8863."
        )
    for post in documents.listings(connection, [int(reference)]):
        return post.source, post.source_id
    if key := hiding.key_of(connection, int(reference)):
        return key
    raise NotFound(f"There is no post with the id {reference}.")


def post_id(connection: Connection, reference: str) -> int:
    """The id of a post that is in view."""
    for stored in posts.find(connection, [key_of(connection, reference)]).values():
        return stored.id
    raise NotFound(f"There is no post with the id {reference}.")
