"""What `techtrends train` learns from the operator's corrections."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute(
        """
        CREATE TABLE trained_weights (
            kind TEXT PRIMARY KEY CHECK (kind IN ('event', 'company')),
            weights BLOB NOT NULL
        )
        """
    )
