"""How an operator names a post: by the API's id (42), or by its source's (hackernews:8863)."""

import re

from sqlalchemy import Connection

from techtrends.errors import NotFound
from techtrends.model import Author, Key, source_name
from techtrends.store import comments, documents, hiding, posts, removals

_LONGEST_ID = 18


def key_of(connection: Connection, reference: str) -> Key:
    """A source's id may name a post that is not stored."""
    reference = reference.strip().encode(errors="replace").decode()
    source, _, source_id = reference.partition(":")
    if source_id and not source_id.startswith("//"):
        return _source(connection, source), source_id
    if not (reference.isdecimal() and len(reference) <= _LONGEST_ID):
        raise NotFound(
            f"'{reference}' is neither an id such as 42 nor a SOURCE:ID like hackernews:8863."
        )
    for post in documents.listings(connection, [int(reference)]):
        return post.source, post.source_id
    if key := hiding.key_of(connection, int(reference)):
        return key
    raise NotFound(f"There is no post with the id {reference}.")


def author_of(connection: Connection, reference: str) -> Author:
    source, _, name = reference.encode(errors="replace").decode().partition(":")
    source, name = source.strip(), name.strip()
    if not (source and name):
        raise NotFound(f"'{reference}' is no SOURCE:NAME such as hackernews:pg.")
    source = _source(connection, source)
    return Author.of(source, re.sub("^/?u/", "", name) if source == "reddit" else name)


def post_id(connection: Connection, reference: str) -> int:
    """The id of a post that is in view."""
    source, name = key_of(connection, reference)
    for stored in posts.find(connection, [(source, name)]).values():
        return stored.id
    for comment in comments.find(connection, source, [name]).values():
        if comments.posts_of(connection, [(source, comment.thread)]):
            raise NotFound(f"{reference} is a comment; its post is {source}:{comment.thread}.")
    raise NotFound(f"There is no post with the id {reference}.")


def _source(connection: Connection, typed: str) -> str:
    held = (posts.source_names, removals.source_names, comments.holdings)
    names = sorted({name for names_in in held for name in names_in(connection)})
    known = {name.lower(): name for name in names}
    if (name := source_name(known, typed)) not in known:
        raise NotFound(f"There is no source '{typed}'; there are: {', '.join(known) or 'none'}.")
    return typed if typed in names else known[name]
