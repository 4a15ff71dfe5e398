"""Where titles and comments state a switch. The words themselves are read when they are shown."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection

from techtrends.analysis.switches.flows import Statement
from techtrends.analysis.switches.records import Switch
from techtrends.model import Author, StoredComment
from techtrends.preprocess.tokens import tokens
from techtrends.store.comments.rows import LIVE, unpack_text
from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import derived, row_of
from techtrends.store.state import Key


class IdRange(NamedTuple):
    """A range of ids without its first: of comments, or of the log of their changes."""

    of: Literal["comments", "changes"]
    after: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.after

    @property
    def holds(self) -> str:
        """What is true of a comment's id in it."""
        between = f"BETWEEN {self.after + 1} AND {self.last}"
        if self.of == "comments":
            return between
        return f"IN (SELECT comment_id FROM comment_changes WHERE id {between})"


class Backlog(NamedTuple):
    """All comments and changes up to these have been read by this edition, but for `unread`."""

    edition: str = ""
    newest_id: int = 0
    revision: int = 0
    unread: Sequence[IdRange] = ()


def _backlog(saved: list[Any]) -> Backlog:
    edition, newest_id, revision, unread = saved
    return Backlog(edition, newest_id, revision, list(map(IdRange._make, unread)))


BACKLOG = Key("switches.backlog", Backlog(), _backlog)


class SwitchRow(NamedTuple):
    comment_id: int | None
    post_id: int | None
    source: str
    time: int
    speaker: int
    switch: Switch

    @classmethod
    def of_comment(cls, comment: StoredComment, switch: Switch) -> "SwitchRow":
        who = Author.of(comment.source, comment.author) if comment.author else comment.id
        return cls(comment.id, None, comment.source, comment.time, _number(who), switch)

    @classmethod
    def of_title(cls, post: "Title", switch: Switch) -> "SwitchRow":
        words = [word for word in tokens(post.title) if not word.isdigit()]
        return cls(None, post.id, post.source, post.time, _number(words), switch)


class Title(NamedTuple):
    id: int
    source: str
    time: int
    title: str


def _number(identity: object) -> int:
    return int.from_bytes(blake2b(ascii(identity).encode(), digest_size=8).digest(), signed=True)


def titles(connection: Connection, post_ids: list[int]) -> Iterator[Title]:
    query = f"SELECT id, source, time, title FROM posts WHERE id IN {LISTED}"
    return map(Title._make, connection.exec_driver_sql(query, (as_json(post_ids),)).all())


def texts_in(connection: Connection, ids: IdRange) -> Iterator[tuple[int, str]]:
    """The id and text of each live comment. Reading whole rows would take twice as long."""
    cursor = connection.connection.cursor()
    cursor.execute(f"SELECT id, text FROM comments WHERE id {ids.holds} AND state = {LIVE}")
    return ((comment_id, unpack_text(text)) for comment_id, text in cursor.fetchall())


def save_titles(connection: Connection, post_ids: list[int], rows: Iterable[SwitchRow]) -> None:
    query = f"DELETE FROM switches WHERE post_id IN {LISTED}"
    connection.exec_driver_sql(query, (as_json(post_ids),))
    _insert(connection, rows)


def save_comments(
    connection: Connection, ids: IdRange, revision: int, rows: list[SwitchRow]
) -> None:
    """A comment that has changed since `revision`, at which it was read, keeps nothing."""
    connection.exec_driver_sql(f"DELETE FROM switches WHERE comment_id {ids.holds}")
    query = "SELECT comment_id FROM comment_changes WHERE id > ?"
    changed = set(connection.exec_driver_sql(query, (revision,)).scalars())
    _insert(connection, (row for row in rows if row.comment_id not in changed))


def _insert(connection: Connection, rows: Iterable[SwitchRow]) -> None:
    connection.connection.cursor().executemany(
        f"INSERT INTO {row_of(derived.switches)}", [(*row[:-1], *row.switch) for row in rows]
    )


def newest_id(connection: Connection) -> int:
    return connection.exec_driver_sql("SELECT max(id) FROM switches").scalar() or 0


def unread_comments(connection: Connection) -> int:
    backlog = BACKLOG.get(connection)
    return sum(ids.size for ids in backlog.unread if ids.of == "comments")


def statements(
    connection: Connection,
    topics: Collection[str],
    seconds: tuple[int, int],
    sources: Collection[str],
    last_id: int,
) -> list[Statement]:
    """Those with one of the topics at either end. A job advertises, and is no testimony."""
    cursor = connection.connection.cursor()
    cursor.execute(
        f"""
        WITH asked AS {LISTED}
        SELECT switches.id, old, new, switches.time, is_plain, speaker, switches.post_id, story_id,
            link_id
        FROM switches
            LEFT JOIN posts ON posts.id = switches.post_id
            LEFT JOIN story_posts ON story_posts.post_id = switches.post_id
        WHERE (old IN asked OR new IN asked) AND switches.time >= ? AND switches.time < ?
            AND switches.source IN {LISTED} AND switches.id <= ?
            AND NOT EXISTS (SELECT 1 FROM jobs WHERE jobs.comment_id = switches.comment_id)
        """,
        (as_json(topics), *seconds, as_json(sources), last_id),
    )
    return list(map(Statement._make, cursor.fetchall()))


def by_ids(connection: Connection, ids: Iterable[int]) -> dict[int, SwitchRow]:
    rows = connection.exec_driver_sql(
        f"SELECT * FROM switches WHERE id IN {LISTED}", (as_json(ids),)
    )
    return {row[0]: SwitchRow._make((*row[1:6], Switch(*row[6:]))) for row in rows}
