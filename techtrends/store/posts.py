"""Storing what sources and files say about posts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import Absence, Key, Observation
from techtrends.store import changes, hiding, links, pages, removals, tallies
from techtrends.store.database import as_json
from techtrends.store.inserting import insert

FIELDS = tuple(field.name for field in fields(Observation) if field.name not in ("text", "html"))
_COLUMNS = ", ".join(FIELDS)
_values = attrgetter(*FIELDS)
_key = attrgetter("source", "source_id")
_content = attrgetter("title", "time", "url", "body")
_indexed = attrgetter("votes", "comments", "front_page_seconds", "channel", "author", "discussion")
# These only ever move one way, whichever observation is the newer.
_EXTREMES = {"first_seen": min, "last_seen": max, "best_rank": min, "front_page_seconds": max}


class Stored(NamedTuple):
    id: int
    post: Observation
    link_id: int | None
    page_id: int | None
    page_is_borrowed: bool

    @property
    def own_page(self) -> int | None:
        return None if self.page_is_borrowed else self.page_id


@dataclass
class Saved:
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    hidden: int = 0


def find(connection: Connection, keys: Iterable[Key]) -> dict[Key, Stored]:
    """The stored posts among these `(source, source_id)` keys, without their pages."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT posts.id, link_id, page_id, page_is_borrowed, {_COLUMNS}
        FROM json_each(?) CROSS JOIN posts
            ON source = json_extract(value, '$[0]') AND source_id = json_extract(value, '$[1]')
        """,
        (as_json(keys),),
    )
    return {(row[4], row[5]): Stored(row[0], Observation(*row[4:]), *row[1:4]) for row in rows}


def merge(known: Observation, seen: Observation, fill_only: bool = False) -> Observation:
    """The newest observation wins, and null overwrites nothing.

    An observation without `last_seen` is older than any with one; between equals, `seen` wins.
    """
    seen_wins = not fill_only and (seen.last_seen or 0) >= (known.last_seen or 0)
    merged, other = (replace(seen), known) if seen_wins else (replace(known), seen)
    for name in (*FIELDS, "text", "html"):
        value, fallback = getattr(merged, name), getattr(other, name)
        if value is None:
            setattr(merged, name, fallback)
        elif fallback is not None and name in _EXTREMES:
            setattr(merged, name, _EXTREMES[name](value, fallback))
    return merged


def save(
    connection: Connection,
    observations: Sequence[Observation],
    fill_only: bool = False,
    is_live: bool = False,
    identities: links.Identities | None = None,
) -> Saved:
    """Add or update posts, with their links and pages. Removed posts stay removed.

    With `fill_only`, what is already known of a post is kept and only blanks are filled. A hidden
    post returns if it was seen since it was hidden, as it was if the observations are live.
    """
    allowed = removals.without_removed(connection, observations)
    admitted = _without_hidden(connection, allowed, fill_only, is_live)
    latest: dict[Key, Observation] = {}
    for seen in admitted:
        key = _key(seen)
        latest[key] = merge(latest[key], seen) if key in latest else seen
    known = find(connection, latest)
    new = [seen for key, seen in latest.items() if key not in known]
    updates = []
    for key, stored in known.items():
        seen = latest[key]
        if stored.own_page and (_has_page(seen) or seen.url != stored.post.url):
            stored.post.text, stored.post.html = pages.content(connection, stored.own_page)
        merged = merge(stored.post, seen, fill_only)
        if merged != stored.post:
            updates.append((stored, merged))

    changed = new + [merged for _, merged in updates]
    link_ids = links.ensure(connection, [post.url for post in changed if post.url], identities)
    _insert(connection, new, link_ids)
    _update(connection, updates, link_ids)
    pages.lend(connection, link_ids.values())
    return Saved(
        new=len(new),
        updated=len(updates),
        unchanged=len(admitted) - len(changed),
        removed=len(observations) - len(allowed),
        hidden=len(allowed) - len(admitted),
    )


def _without_hidden(
    connection: Connection, observations: Sequence[Observation], fill_only: bool, is_live: bool
) -> Sequence[Observation]:
    hidden = hiding.since(connection, map(_key, observations))
    if not hidden:
        return observations

    def ends_hiding(seen: Observation) -> bool:
        since = hidden[_key(seen)]
        if since is None or is_live:
            return True
        # Where the hiding has no date, the later import wins, as in `merge`.
        return (seen.last_seen or 0) > since if since else not fill_only

    back = {_key(seen) for seen in observations if _key(seen) in hidden and ends_hiding(seen)}
    hiding.bring_back(connection, back)
    return [seen for seen in observations if _key(seen) in back or _key(seen) not in hidden]


def withdraw(
    connection: Connection, absences: Sequence[Absence], fill_only: bool = False
) -> tuple[int, int]:
    """Erase the deleted posts, and hide the others unless they were seen since.

    Returns how many stored posts were erased, and how many were hidden.
    """
    if not absences:
        return 0, 0
    deleted = [_key(absence) for absence in absences if absence.is_final]
    erased = removals.remove_posts(connection, deleted, cause="source")
    known = find(connection, map(_key, absences))

    def is_news(absence: Absence) -> bool:
        stored = known.get(_key(absence))
        return not stored or (not fill_only and (absence.seen or 0) >= (stored.post.last_seen or 0))

    hidden = [
        hiding.Hidden(absence.source, absence.source_id, absence.seen or 0)
        for absence in absences
        if not absence.is_final and is_news(absence)
    ]
    return erased, hiding.hide(connection, hidden)


def _has_page(post: Observation) -> bool:
    return post.text is not None or post.html is not None


def _add_page(connection: Connection, post: Observation, link_id: int | None) -> int | None:
    if not _has_page(post):
        return None
    return pages.add(connection, link_id, post.time, post.text, post.html)


def _insert(connection: Connection, new: list[Observation], link_ids: dict[str, int]) -> None:
    if not new:
        return
    rows = []
    for post in new:
        link_id = link_ids.get(post.url or "")
        rows.append((*_values(post), link_id, _add_page(connection, post, link_id)))
    insert(connection, "posts", f"{_COLUMNS}, link_id, page_id", rows)
    last = newest_id(connection)
    changes.mark_changed(connection, range(last - len(new) + 1, last + 1), content=True)


def _update(
    connection: Connection, updates: list[tuple[Stored, Observation]], link_ids: dict[str, int]
) -> None:
    if not updates:
        return
    rows, reanalyse, reindex, replaced_pages = [], [], [], []
    for stored, post in updates:
        link_id = link_ids.get(post.url or "")
        page_id, is_borrowed = stored.page_id, stored.page_is_borrowed
        moved = link_id != stored.link_id
        if moved or (post.text, post.html) != (stored.post.text, stored.post.html):
            page_id, is_borrowed = _add_page(connection, post, link_id), False
            if stored.own_page:
                replaced_pages.append(stored.own_page)
        elif is_borrowed and post.time != stored.post.time:
            page_id, is_borrowed = None, False
        rows.append((*_values(post), link_id, page_id, is_borrowed, stored.id))
        if page_id != stored.page_id or _content(post) != _content(stored.post):
            reanalyse.append(stored.id)
        elif _indexed(post) != _indexed(stored.post):
            reindex.append(stored.id)
    assignments = ", ".join(f"{name} = ?" for name in (*FIELDS, "link_id", "page_id"))
    connection.exec_driver_sql(
        f"UPDATE posts SET {assignments}, page_is_borrowed = ? WHERE id = ?", rows
    )
    changes.mark_changed(connection, reanalyse, content=True)
    changes.mark_changed(connection, reindex)
    pages.drop_unowned(connection, replaced_pages)


def newest_id(connection: Connection) -> int:
    """The highest id ever given out; ids of removed posts are not used again."""
    return (
        connection.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = 'posts'").scalar()
        or 0
    )


def source_names(connection: Connection) -> list[str]:
    """It leaps from name to name in the index, all of which DISTINCT would read."""
    query, names = "SELECT min(source) FROM posts WHERE source > ?", [""]
    while name := connection.exec_driver_sql(query, (names[-1],)).scalar():
        names.append(name)
    return names[1:]


def count(connection: Connection) -> int:
    return tallies.size_of(connection, "posts")
