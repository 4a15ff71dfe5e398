"""Roles, status and figures in what was found, and one record for each event."""

from alembic import op

revision = "0010"
down_revision = "0009"

STATEMENTS = """
DROP VIEW events;
ALTER TABLE found_events ADD COLUMN role TEXT;
ALTER TABLE found_events ADD COLUMN status TEXT;
ALTER TABLE found_events ADD COLUMN amount INTEGER;
ALTER TABLE found_events ADD COLUMN currency TEXT;
ALTER TABLE found_events ADD COLUMN headcount INTEGER;
CREATE VIEW events AS
    SELECT found.post_id, event,
        iif(denied.name IS NULL, found.company_id, NULL) AS company_id,
        iif(denied.name IS NULL, found.company_name, NULL) AS company_name,
        sentence, in_title, iif(said.present, 1.0, confidence) AS confidence,
        role, status, amount, currency, headcount
    FROM found_events AS found
    LEFT JOIN corrections AS said
        ON said.post_id = found.post_id AND said.kind = 'event' AND said.name = event
    LEFT JOIN corrections AS denied
        ON denied.post_id = found.post_id AND denied.kind = 'company'
        AND denied.name = found.company_id AND NOT denied.present
    WHERE said.name IS NULL
        OR (said.present AND said.company_id IS NULL AND said.company_name IS NULL)
    UNION ALL
    -- The operator's firm keeps the sentence's facts, and its role if that is beyond doubt.
    SELECT said.post_id, name, said.company_id, said.company_name, coalesce(sentence, title),
        1, 1.0,
        coalesce(
            (
                SELECT role FROM found_events WHERE post_id = said.post_id AND event = said.name
                    AND (company_id = said.company_id OR company_name = said.company_name)
            ),
            iif(name IN ('acquisition', 'funding', 'legal'), NULL, role)
        ),
        status, amount, currency, headcount
    FROM corrections AS said CROSS JOIN posts ON posts.id = said.post_id
    LEFT JOIN found_events AS found ON found.rowid = (
        SELECT min(rowid) FROM found_events WHERE post_id = said.post_id AND event = said.name
    )
    WHERE kind = 'event' AND present
        AND (said.company_id IS NOT NULL OR said.company_name IS NOT NULL OR sentence IS NULL);
CREATE TABLE event_records (
    id INTEGER PRIMARY KEY,
    event TEXT NOT NULL,
    time INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    status TEXT,
    amount INTEGER,
    currency TEXT,
    headcount INTEGER,
    posts INTEGER NOT NULL,
    post_id INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    confidence REAL NOT NULL,
    parties INTEGER NOT NULL
);
CREATE INDEX event_records_by_time ON event_records (time, id, event, parties);
CREATE INDEX event_records_by_update ON event_records (updated, id, event, parties);
CREATE TABLE event_parties (
    record_id INTEGER NOT NULL REFERENCES event_records (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    company_id TEXT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    role TEXT,
    post_id INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    confidence REAL NOT NULL,
    PRIMARY KEY (record_id, place)
) WITHOUT ROWID;
CREATE INDEX event_parties_by_company ON event_parties (company_id);
CREATE INDEX event_parties_by_name ON event_parties (name_key);
CREATE TABLE event_claims (
    post_id INTEGER NOT NULL,
    event TEXT NOT NULL,
    part INTEGER NOT NULL,
    record_id INTEGER NOT NULL,
    sentence TEXT,
    PRIMARY KEY (post_id, event, part)
) WITHOUT ROWID;
CREATE INDEX event_claims_by_record ON event_claims (record_id);
CREATE TABLE event_keys (
    key TEXT NOT NULL,
    time INTEGER NOT NULL,
    post_id INTEGER NOT NULL,
    PRIMARY KEY (key, time, post_id)
) WITHOUT ROWID;
CREATE INDEX event_keys_by_post ON event_keys (post_id);
CREATE TABLE event_redirects (record_id INTEGER PRIMARY KEY, merged_into INTEGER NOT NULL);

-- Until the first update joins them, the events of each story stand as records.
CREATE TEMPORARY TABLE reported AS
    SELECT dense_rank() OVER (ORDER BY coalesce(story_id, -post_id), event) AS record_id,
        post_id, event, time, sentence, confidence, companies.id AS company_id,
        coalesce(name, company_name) AS shown
    FROM events CROSS JOIN posts ON posts.id = post_id LEFT JOIN story_posts USING (post_id)
    LEFT JOIN companies ON companies.id = company_id WHERE shown IS NOT NULL;
INSERT OR IGNORE INTO event_claims SELECT post_id, event, 0, record_id, sentence FROM reported;
INSERT INTO event_records
    SELECT record_id, event, min(time), min(time), NULL, NULL, NULL, NULL, count(DISTINCT post_id),
        post_id, sentence, confidence, count(DISTINCT shown)
    FROM reported GROUP BY record_id;
INSERT INTO event_parties
    SELECT record_id, row_number() OVER (PARTITION BY record_id ORDER BY shown), company_id, shown,
        replace(lower(shown), ' ', ''), NULL, post_id, sentence, max(confidence)
    FROM reported GROUP BY record_id, shown;
INSERT INTO state SELECT 'events.last_id', count(*) FROM event_records;
DROP TABLE reported
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
