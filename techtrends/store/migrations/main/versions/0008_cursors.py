"""One form of cursor for every stage, set to where each had come; and a twin index goes."""

import json
from ast import literal_eval
from zlib import crc32

from alembic import op

revision = "0008"
down_revision = "0007"

# The old cursors named a revision that was done whole.
LAST_ID = 2**63 - 1
TRAINED = "SELECT weights FROM trained_weights WHERE kind = 'event'"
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
    for stage, version, inputs, done in (
        ("extraction", str(extraction), "", page),
        ("enrich", *_version_and_inputs(enrich), settled),
        ("stale embeddings", "", "", old.get("embeddings.cursor")),
        ("stories", stories, "", old.get("stories.cursor")),
    ):
        if done:
            cursor = json.dumps([version, inputs, [done, LAST_ID]])
            run("INSERT INTO state VALUES (?, ?)", (f"cursor.{stage}", cursor))
    run("DROP INDEX links_by_original")


def _version_and_inputs(enrich: str) -> tuple[str, str]:
    """Trained event weights were part of the detector's version, so then one build checks all."""
    if not enrich:
        return "", ""
    linking, _, detector = enrich.rpartition(" ")
    linker, *inputs = literal_eval(linking)
    trained = op.get_bind().exec_driver_sql(TRAINED).scalar()
    return f"{linker} {detector}", str((*inputs, crc32(trained or b"")))
