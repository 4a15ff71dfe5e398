"""Where titles and comments say that someone left one technology for another."""

from alembic import op

revision = "0015"
down_revision = "0014"

STATEMENTS = """
CREATE TABLE switches (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    comment_id INTEGER,
    post_id INTEGER REFERENCES posts (id) ON DELETE CASCADE,
    source TEXT NOT NULL,
    time INTEGER NOT NULL,
    speaker INTEGER NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    old_start INTEGER NOT NULL,
    old_end INTEGER NOT NULL,
    new_start INTEGER NOT NULL,
    new_end INTEGER NOT NULL,
    is_plain INTEGER NOT NULL
)

CREATE INDEX switches_by_comment ON switches (comment_id) WHERE comment_id IS NOT NULL

CREATE INDEX switches_by_post ON switches (post_id) WHERE post_id IS NOT NULL

-- Places in a text are worthless once it changes, so they go in the same transaction.
CREATE TRIGGER switch_loses_comment AFTER INSERT ON comment_changes BEGIN
    DELETE FROM switches WHERE comment_id = new.comment_id;
END

CREATE TRIGGER switch_loses_title AFTER UPDATE OF title ON posts WHEN old.title != new.title BEGIN
    DELETE FROM switches WHERE post_id = new.id;
END
"""


def upgrade() -> None:
    for statement in STATEMENTS.split("\n\n"):
        op.execute(statement)
