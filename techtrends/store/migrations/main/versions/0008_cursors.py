"""One form of cursor for every stage, set to where each had come."""

import json

from alembic import op

revision = "0008"
down_revision = "0007"

# The old cursors named a revision that was done whole.
LAST_ID = 2**63 - 1
OLD_KEYS = (
    "'extractions.cursor', 'enrich.bookmark', 'embeddings.cursor',"
    " 'stories.cursor', 'stories.versions'"
)


def upgrade() -> None:
    run = op.get_bind().exec_driver_sql
    rows = run(f"DELETE FROM state WHERE key IN ({OLD_KEYS}) RETURNING key, value").all()
    old = {key: json.loads(value) for key, value in rows}
    extraction, page = old.get("extractions.cursor", (None, 0))
    enrich, settled, *_ = old.get("enrich.bookmark", ("", None))
    stories = " ".join(map(str, old.get("stories.versions", ())))
    for stage, version, done in (
        ("extraction", str(extraction), page),
        ("enrich", enrich, settled),
        ("stale embeddings", "", old.get("embeddings.cursor")),
        ("stories", stories, old.get("stories.cursor")),
    ):
        if done:
            cursor = json.dumps([version, [done, LAST_ID]])
            run("INSERT INTO state VALUES (?, ?)", (f"cursor.{stage}", cursor))
