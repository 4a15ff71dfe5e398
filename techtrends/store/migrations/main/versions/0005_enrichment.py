"""The company base, what the models found in posts, and those findings as corrected."""

from alembic import op

revision = "0005"
down_revision = "0004"

STATEMENTS = """
CREATE TABLE imported_companies (
    company_id TEXT NOT NULL,
    name_key TEXT NOT NULL,
    entry TEXT NOT NULL,
    UNIQUE (company_id, name_key)
);
CREATE TABLE companies (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    sector TEXT,
    domain TEXT,
    aliases TEXT NOT NULL,
    former_names TEXT NOT NULL,
    ticker TEXT,
    -- True for a startup that is known only from its batch tag in a title.
    is_discovered INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE company_names (
    key TEXT NOT NULL,
    company_id TEXT NOT NULL,
    rank INTEGER NOT NULL,
    PRIMARY KEY (key, company_id)
) WITHOUT ROWID;
CREATE TABLE found_mentions (
    post_id INTEGER NOT NULL REFERENCES posts (id) ON DELETE CASCADE,
    company_id TEXT NOT NULL,
    mention TEXT NOT NULL,
    in_title INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    confidence REAL NOT NULL,
    PRIMARY KEY (post_id, company_id)
) WITHOUT ROWID;
CREATE INDEX found_mentions_by_company ON found_mentions (company_id, post_id, in_title);
CREATE TABLE found_events (
    post_id INTEGER NOT NULL REFERENCES posts (id) ON DELETE CASCADE,
    event TEXT NOT NULL,
    company_id TEXT,
    company_name TEXT,
    sentence TEXT NOT NULL,
    in_title INTEGER NOT NULL,
    confidence REAL NOT NULL
);
CREATE INDEX found_events_by_post ON found_events (post_id);
CREATE INDEX found_events_by_company ON found_events (company_id);
CREATE TABLE corrections (
    post_id INTEGER NOT NULL REFERENCES posts (id) ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('event', 'company')),
    name TEXT NOT NULL,
    present INTEGER NOT NULL,
    company_id TEXT,
    company_name TEXT,
    PRIMARY KEY (post_id, kind, name)
) WITHOUT ROWID;
CREATE VIEW stated_mentions (post_id, company_id, mention, in_title, start, end, confidence) AS
    SELECT said.post_id, said.name, coalesce(mention, companies.name), coalesce(in_title, 1),
        start, end, 1.0
    FROM corrections AS said
    CROSS JOIN companies ON companies.id = said.name
    LEFT JOIN found_mentions AS found
        ON found.post_id = said.post_id AND found.company_id = said.name
    WHERE kind = 'company' AND present
    UNION ALL
    -- Whoever says that an event is a company's says that the post is about the company.
    SELECT DISTINCT said.post_id, said.company_id, companies.name, 1, NULL, NULL, 1.0
    FROM corrections AS said
    CROSS JOIN companies ON companies.id = said.company_id
    WHERE kind = 'event' AND present AND NOT EXISTS (
        SELECT 1 FROM found_mentions WHERE post_id = said.post_id AND company_id = said.company_id
    ) AND NOT EXISTS (
        SELECT 1 FROM corrections
        WHERE post_id = said.post_id AND kind = 'company' AND name = said.company_id
    );
CREATE VIEW mentions AS
    SELECT post_id, company_id, mention, in_title, start, end, confidence
    FROM found_mentions AS found
    WHERE NOT EXISTS (
        SELECT 1 FROM corrections
        WHERE post_id = found.post_id AND kind = 'company' AND name = found.company_id
    )
    UNION ALL
    SELECT * FROM stated_mentions;
CREATE VIEW events AS
    SELECT found.post_id, event,
        iif(denied.name IS NULL, found.company_id, NULL) AS company_id,
        iif(denied.name IS NULL, found.company_name, NULL) AS company_name,
        sentence, in_title, iif(said.present, 1.0, confidence) AS confidence
    FROM found_events AS found
    LEFT JOIN corrections AS said
        ON said.post_id = found.post_id AND said.kind = 'event' AND said.name = event
    LEFT JOIN corrections AS denied
        ON denied.post_id = found.post_id AND denied.kind = 'company'
        AND denied.name = found.company_id AND NOT denied.present
    WHERE said.name IS NULL
        OR (said.present AND said.company_id IS NULL AND said.company_name IS NULL)
    UNION ALL
    SELECT post_id, name, company_id, company_name,
        coalesce(
            (SELECT sentence FROM found_events WHERE post_id = said.post_id AND event = said.name),
            title
        ), 1, 1.0
    FROM corrections AS said CROSS JOIN posts ON posts.id = post_id
    WHERE kind = 'event' AND present AND (
        company_id IS NOT NULL OR company_name IS NOT NULL OR NOT EXISTS (
            SELECT 1 FROM found_events WHERE post_id = said.post_id AND event = said.name
        )
    )
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
