"""Why an address was turned off, and how long its receiver asked to be left alone."""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.execute("ALTER TABLE watch_addresses ADD COLUMN off TEXT")
    op.execute("ALTER TABLE watch_addresses ADD COLUMN not_before REAL NOT NULL DEFAULT 0")
