"""Comments, with their own change log and coverage; and the removal of authors."""

from alembic import op

revision = "0009"
down_revision = "0008"

STATEMENTS = """
CREATE TABLE comment_sources (
    id INTEGER NOT NULL PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    live INTEGER NOT NULL DEFAULT '0',
    removed INTEGER NOT NULL DEFAULT '0',
    newest INTEGER NOT NULL DEFAULT '0'
);
CREATE TABLE comments (
    id INTEGER NOT NULL PRIMARY KEY,
    source INTEGER NOT NULL,
    source_id BLOB NOT NULL,
    time INTEGER NOT NULL,
    parent BLOB,
    thread BLOB NOT NULL,
    is_rooted INTEGER NOT NULL,
    state INTEGER NOT NULL,
    seen INTEGER,
    author TEXT,
    text BLOB,
    UNIQUE (source, source_id)
);
CREATE INDEX comments_by_thread ON comments (source, thread);
CREATE INDEX comments_by_time ON comments (time);
CREATE TABLE comment_changes (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    comment_id INTEGER NOT NULL,
    time INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT '0'
);
CREATE TABLE comment_coverage (
    source TEXT NOT NULL,
    method TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    PRIMARY KEY (source, method, start, "end")
) WITHOUT ROWID;
CREATE TABLE removed_authors (
    source TEXT NOT NULL,
    author TEXT NOT NULL,
    PRIMARY KEY (source, author)
) WITHOUT ROWID;
ALTER TABLE tombstones RENAME TO earlier_tombstones;
CREATE TABLE tombstones (
    source TEXT NOT NULL,
    source_id TEXT NOT NULL,
    cause TEXT NOT NULL DEFAULT 'unexplained',
    site TEXT,
    post_time INTEGER,
    author TEXT,
    PRIMARY KEY (source, source_id),
    CHECK (cause IN ('operator', 'site', 'author', 'source', 'unexplained'))
) WITHOUT ROWID;
INSERT INTO tombstones SELECT *, NULL FROM earlier_tombstones;
DROP TABLE earlier_tombstones;
CREATE INDEX named_tombstones ON tombstones (source, post_time) WHERE cause = 'operator'
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
