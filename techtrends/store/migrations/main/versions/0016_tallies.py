"""The numbers of posts and embeddings, which triggers keep."""

from alembic import op

revision = "0016"
down_revision = "0015"

TABLE = "CREATE TABLE tallies (name TEXT NOT NULL PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID"
FOR_EACH = """
INSERT INTO tallies SELECT '{0}', count(*) FROM {0}

CREATE TRIGGER {0}_grow AFTER INSERT ON {0} BEGIN
    UPDATE tallies SET size = size + 1 WHERE name = '{0}';
END

CREATE TRIGGER {0}_shrink AFTER DELETE ON {0} BEGIN
    UPDATE tallies SET size = size - 1 WHERE name = '{0}';
END
"""


def upgrade() -> None:
    op.execute(TABLE)
    for table in ("posts", "embeddings"):
        for statement in FOR_EACH.format(table).split("\n\n"):
            op.execute(statement)
