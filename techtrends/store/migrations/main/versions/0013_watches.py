"""Watches, their addresses, what each has told or gathered, and the outbox."""

from alembic import op

revision = "0013"
down_revision = "0012"

STATEMENTS = """
CREATE TABLE watches (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    rule TEXT NOT NULL,
    secret TEXT NOT NULL,
    added INTEGER NOT NULL,
    cursor TEXT NOT NULL,
    digest_due INTEGER,
    restored INTEGER,
    problem TEXT,
    UNIQUE (name)
)

CREATE TABLE watch_addresses (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watches (id) ON DELETE CASCADE,
    address TEXT NOT NULL,
    last_sent INTEGER,
    failing_since INTEGER,
    error TEXT
)

CREATE INDEX watch_addresses_by_watch ON watch_addresses (watch_id)

CREATE TABLE watch_told (
    watch_id INTEGER NOT NULL REFERENCES watches (id) ON DELETE CASCADE,
    digest INTEGER NOT NULL,
    expires INTEGER,
    PRIMARY KEY (watch_id, digest)
) WITHOUT ROWID

CREATE TABLE watch_gathered (
    watch_id INTEGER NOT NULL REFERENCES watches (id) ON DELETE CASCADE,
    place TEXT NOT NULL,
    item_id INTEGER NOT NULL,
    PRIMARY KEY (watch_id, place, item_id)
) WITHOUT ROWID

CREATE TABLE outbox (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    address_id INTEGER NOT NULL REFERENCES watch_addresses (id) ON DELETE CASCADE,
    message_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    created INTEGER NOT NULL,
    items INTEGER NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due INTEGER,
    tried INTEGER,
    error TEXT,
    news TEXT
)

CREATE INDEX outbox_by_address ON outbox (address_id)

CREATE INDEX outbox_by_due ON outbox (due) WHERE due IS NOT NULL
"""


def upgrade() -> None:
    for statement in STATEMENTS.split("\n\n"):
        op.execute(statement)
