"""What a waiting letter holds. Its items count as told only while it can still tell them."""

from collections.abc import Collection, Mapping

import orjson
from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json
from techtrends.store.watches import items
from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import Jump, News


def packed(news: News) -> str:
    return orjson.dumps(news).decode()


def unpacked(text: str) -> News:
    fields = orjson.loads(text)
    return News(**fields | {"jump": fields["jump"] and Jump(**fields["jump"])})


def add_later_posts(
    connection: Connection, watch_id: int, later: Mapping[MatchedItem, Collection[int]]
) -> None:
    """Each joins the letters that hold one of its kin, which may be gone when they are sent."""
    rows = connection.exec_driver_sql(
        "SELECT id, news FROM outbox INDEXED BY outbox_by_due WHERE due IS NOT NULL"
        " AND address_id IN (SELECT id FROM watch_addresses WHERE watch_id = ?)",
        (watch_id,),
    )
    for letter_id, text in rows.all():
        held = {*(news := unpacked(text)).digests}
        if joining := [post for post, kin in later.items() if not held.isdisjoint(kin)]:
            news.add(joining)
            _put(connection, letter_id, news)


def without_gone(connection: Connection, letter_id: int, news: News) -> News:
    """The watch forgets the items that are gone, so that a repost or a revival is news."""
    left = News(news.kind, jump=news.jump)
    left.add(items.still_there(connection, news.posts, news.comments, news.jobs))
    if left.size == news.size or not (gone := {*news.digests} - {*left.digests}):
        return news
    connection.exec_driver_sql(
        f"DELETE FROM watch_told WHERE digest IN {LISTED} AND watch_id = (SELECT watch_id"
        " FROM outbox JOIN watch_addresses ON watch_addresses.id = address_id WHERE outbox.id = ?)",
        (as_json(gone), letter_id),
    )
    _put(connection, letter_id, left)
    return left


def _put(connection: Connection, letter_id: int, news: News) -> None:
    connection.exec_driver_sql("UPDATE outbox SET news = ? WHERE id = ?", (packed(news), letter_id))
