"""What is extracted from pages, and their fingerprints."""

from alembic import op

from techtrends.preprocess.urls import RULES_VERSION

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
);
CREATE TABLE fingerprints (
    page_id INTEGER PRIMARY KEY REFERENCES extractions (page_id) ON DELETE CASCADE,
    signature BLOB NOT NULL,
    is_original INTEGER NOT NULL DEFAULT 0,
    copy_of INTEGER REFERENCES fingerprints (page_id) ON DELETE SET NULL
);
CREATE INDEX fingerprints_by_original ON fingerprints (copy_of, is_original);
CREATE TABLE bands (
    band INTEGER NOT NULL,
    page_id INTEGER NOT NULL REFERENCES fingerprints (page_id) ON DELETE CASCADE,
    PRIMARY KEY (band, page_id)
) WITHOUT ROWID;
CREATE INDEX bands_by_page ON bands (page_id);
CREATE INDEX duplicate_links ON links (duplicate_of) WHERE duplicate_of IS NOT NULL;
CREATE INDEX pages_with_html ON pages (time) WHERE html IS NOT NULL
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
    op.execute(f"INSERT INTO state VALUES ('links.rules_version', '{RULES_VERSION}')")
