"""Stories, the ids of merged ones, and the posts that wait to be clustered."""

from alembic import op

revision = "0004"
down_revision = "0003"

STATEMENTS = """
CREATE TABLE story_posts (
    post_id INTEGER PRIMARY KEY REFERENCES posts (id) ON DELETE CASCADE,
    story_id INTEGER NOT NULL
)

CREATE INDEX story_posts_by_story ON story_posts (story_id)

CREATE TABLE story_redirects (story_id INTEGER PRIMARY KEY, merged_into INTEGER NOT NULL)

CREATE TABLE story_queue (
    post_id INTEGER PRIMARY KEY REFERENCES posts (id) ON DELETE CASCADE,
    is_placed INTEGER NOT NULL
)

CREATE INDEX story_queue_by_placed ON story_queue (is_placed)

CREATE TABLE story_readings (
    post_id INTEGER PRIMARY KEY REFERENCES posts (id) ON DELETE CASCADE,
    reading BLOB NOT NULL
)

CREATE INDEX IF NOT EXISTS links_by_original ON links (duplicate_of) WHERE duplicate_of IS NOT NULL

-- The removed post may have been what held its story together.
CREATE TRIGGER story_loses_post AFTER DELETE ON story_posts BEGIN
    INSERT OR IGNORE INTO story_queue
    SELECT post_id, 1 FROM story_posts JOIN posts ON posts.id = post_id
    WHERE story_id = old.story_id;
END
"""


def upgrade() -> None:
    for statement in STATEMENTS.split("\n\n"):
        op.execute(statement)
