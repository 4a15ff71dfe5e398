"""The posts that an address stands for."""

import re

from sqlalchemy import Connection

from techtrends.preprocess.urls import canonical_key
from techtrends.store import documents, links, posts

# By source, the canonical key of a thread, or of a comment where that names its thread.
_THREADS = {
    "hackernews": re.compile(r"news\.ycombinator\.com/item\?(?:.*&)?id=(\d+)"),
    "lobsters": re.compile(r"lobste\.rs/s/(\w+)"),
    "reddit": re.compile(r"(?:\w+\.)?reddit\.com(?:/(?:r|u|user)/[\w-]+)?/comments/(\w+)"),
}


def post_ids(connection: Connection, url: str) -> list[int]:
    """Those that link to it, and the one whose thread it is."""
    link, key = links.find(connection, url), canonical_key(url) or ""
    threads = [
        (source, found[1]) for source, form in _THREADS.items() if (found := form.match(key))
    ]
    own = [stored.id for stored in posts.find(connection, threads).values()]
    return own + (documents.ids_of_link(connection, link) if link else [])
