"""The posts that may be hiring threads, each month's real one, and what its jobs say."""

from alembic import op

revision = "0012"
down_revision = "0011"

STATEMENTS = """
CREATE TABLE hiring_posts (
    post_id INTEGER NOT NULL PRIMARY KEY REFERENCES posts (id) ON DELETE CASCADE
)

CREATE TABLE job_months (
    month TEXT NOT NULL PRIMARY KEY,
    source TEXT NOT NULL,
    thread TEXT NOT NULL,
    stamp INTEGER NOT NULL
) WITHOUT ROWID

CREATE TABLE jobs (
    comment_id INTEGER NOT NULL PRIMARY KEY,
    month TEXT NOT NULL REFERENCES job_months (month) ON DELETE CASCADE,
    edition TEXT,
    record BLOB
)

CREATE INDEX jobs_by_month ON jobs (month)

-- What was read of a comment goes in the transaction that edits, hides or erases it.
CREATE TRIGGER job_changes AFTER INSERT ON comment_changes BEGIN
    UPDATE job_months SET stamp = random()
    WHERE month = (SELECT month FROM jobs WHERE comment_id = new.comment_id);
    DELETE FROM jobs WHERE comment_id = new.comment_id;
END
"""


def upgrade() -> None:
    for statement in STATEMENTS.split("\n\n"):
        op.execute(statement)
