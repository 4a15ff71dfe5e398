"""Readers' activity and the maps published from it."""

from alembic import op

revision = "0001"
down_revision = None

STATEMENTS = """
CREATE TABLE visitors (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    entity TEXT NOT NULL,
    key TEXT NOT NULL,
    uses INTEGER NOT NULL DEFAULT 0,
    UNIQUE (entity, key)
);
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    entity TEXT NOT NULL,
    action TEXT NOT NULL,
    UNIQUE (entity, action)
);
CREATE TABLE activity (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    visitor INTEGER NOT NULL,
    item INTEGER NOT NULL,
    feed INTEGER NOT NULL,
    time INTEGER NOT NULL,
    address INTEGER NOT NULL,
    UNIQUE (visitor, time, item, feed)
);
CREATE INDEX activity_by_feed ON activity (feed, time);
CREATE TABLE volumes (
    day INTEGER NOT NULL,
    feed INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    PRIMARY KEY (day, feed)
) WITHOUT ROWID;
CREATE TABLE erasures (digest BLOB PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE builds (
    map TEXT PRIMARY KEY,
    time INTEGER NOT NULL,
    recipe TEXT NOT NULL,
    last_row INTEGER NOT NULL,
    imports INTEGER NOT NULL,
    erasures INTEGER NOT NULL,
    lists INTEGER NOT NULL
);
CREATE TABLE counts (map TEXT PRIMARY KEY, arrays BLOB NOT NULL);
CREATE TABLE lists (
    map TEXT NOT NULL,
    part TEXT NOT NULL,
    key TEXT NOT NULL,
    keys BLOB NOT NULL,
    scores BLOB NOT NULL,
    PRIMARY KEY (map, part, key)
);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
