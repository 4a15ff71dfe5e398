"""The queue of pages to fetch."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute(
        """
        CREATE TABLE fetches (
            link_id INTEGER PRIMARY KEY REFERENCES links (id) ON DELETE CASCADE,
            attempts INTEGER NOT NULL DEFAULT 0,
            tried_at INTEGER NOT NULL DEFAULT 0,
            retry_at INTEGER DEFAULT 0,
            reason TEXT,
            message TEXT,
            holder TEXT,
            held_until INTEGER NOT NULL DEFAULT 0
        )
        """
    )
