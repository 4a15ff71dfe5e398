"""What is extracted from pages."""

from alembic import op

revision = "0002"
down_revision = "0001"

STATEMENTS = """
CREATE TABLE extractions (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    failure TEXT,
    title TEXT,
    image TEXT,
    language TEXT,
    length INTEGER,
    quality REAL,
    is_good INTEGER NOT NULL,
    text TEXT,
    words TEXT
)
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
