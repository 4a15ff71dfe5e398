"""Sagas, the ids of merged ones, and the days that wait to be read for them."""

from alembic import op

revision = "0011"
down_revision = "0010"

STATEMENTS = """
CREATE TABLE saga_stories (
    story_id INTEGER NOT NULL PRIMARY KEY,
    saga_id INTEGER NOT NULL,
    day INTEGER NOT NULL
)

CREATE INDEX saga_stories_by_saga ON saga_stories (saga_id)

CREATE INDEX saga_stories_by_day ON saga_stories (day)

CREATE TABLE saga_redirects (saga_id INTEGER NOT NULL PRIMARY KEY, merged_into INTEGER NOT NULL)

CREATE TABLE saga_queue (day INTEGER NOT NULL PRIMARY KEY, is_placed INTEGER NOT NULL)

-- The change log does not say when a removed post was written.
CREATE TRIGGER saga_loses_post AFTER DELETE ON story_posts BEGIN
    INSERT INTO saga_queue SELECT day, 0 FROM saga_stories WHERE story_id = old.story_id
    ON CONFLICT DO UPDATE SET is_placed = 0;
END
"""


def upgrade() -> None:
    for statement in STATEMENTS.split("\n\n"):
        op.execute(statement)
