"""Posts, their links and pages, removals, coverage and the change log."""

from alembic import op

revision = "0001"
down_revision = None

STATEMENTS = """
CREATE TABLE links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    site TEXT,
    duplicate_of INTEGER
);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    link_id INTEGER REFERENCES links (id),
    time INTEGER NOT NULL,
    digest BLOB NOT NULL,
    text BLOB,
    html BLOB
);
CREATE INDEX pages_by_link ON pages (link_id, time);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    source_id TEXT NOT NULL,
    title TEXT NOT NULL,
    time INTEGER NOT NULL,
    url TEXT,
    votes INTEGER,
    comments INTEGER,
    channel TEXT,
    body TEXT,
    author TEXT,
    discussion TEXT,
    first_seen INTEGER,
    last_seen INTEGER,
    best_rank INTEGER,
    front_page_seconds INTEGER,
    link_id INTEGER REFERENCES links (id),
    page_id INTEGER REFERENCES pages (id),
    page_is_borrowed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (source, source_id)
);
CREATE INDEX posts_by_time ON posts (time);
CREATE INDEX posts_by_link ON posts (link_id) WHERE link_id IS NOT NULL;
CREATE INDEX posts_by_page ON posts (page_id) WHERE page_id IS NOT NULL;
CREATE TABLE tombstones (
    source TEXT NOT NULL,
    source_id TEXT NOT NULL,
    PRIMARY KEY (source, source_id)
) WITHOUT ROWID;
CREATE TABLE removed_sites (site TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE coverage (
    source TEXT NOT NULL,
    method TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (source, method, start, end)
) WITHOUT ROWID;
CREATE TABLE changes (
    post_id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    content_revision INTEGER NOT NULL
);
CREATE INDEX changes_by_revision ON changes (revision);
CREATE INDEX changes_by_content_revision ON changes (content_revision);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE embeddings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    post_id INTEGER NOT NULL UNIQUE REFERENCES posts (id) ON DELETE CASCADE,
    digest INTEGER NOT NULL,
    vector BLOB NOT NULL
)
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
