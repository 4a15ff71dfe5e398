"""Why each post was erased, and the posts that their source hides for now."""

from alembic import op

revision = "0007"
down_revision = "0006"

STATEMENTS = """
ALTER TABLE tombstones ADD COLUMN cause TEXT NOT NULL DEFAULT 'unexplained'
    CHECK (cause IN ('operator', 'site', 'source', 'unexplained'));
ALTER TABLE tombstones ADD COLUMN site TEXT;
ALTER TABLE tombstones ADD COLUMN post_time INTEGER;
-- Feeds, Lobsters and imports erased nothing, so there it was the operator, unless by a site.
UPDATE tombstones SET cause = 'operator' WHERE NOT EXISTS (SELECT 1 FROM removed_sites) AND (
    source IN ('feeds', 'lobsters') OR NOT EXISTS (
        SELECT 1 FROM state WHERE key = 'health.' || source OR key GLOB 'source.' || source || '.*'
    )
);
CREATE TABLE hidden_posts (
    source TEXT NOT NULL,
    source_id TEXT NOT NULL,
    -- When it was last and first seen hidden, or 0 if unknown. Null if it is only awaited.
    since INTEGER,
    first_hidden INTEGER,
    look_at INTEGER NOT NULL DEFAULT 0,
    -- The rest is null for a post that was not stored.
    post_id INTEGER,
    site TEXT,
    kept BLOB,
    UNIQUE (source, source_id)
);
CREATE INDEX hidden_posts_by_age ON hidden_posts (source, first_hidden, look_at);
CREATE INDEX hidden_posts_by_id ON hidden_posts (post_id) WHERE post_id IS NOT NULL
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
