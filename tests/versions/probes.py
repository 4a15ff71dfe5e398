"""What each versioned piece of code makes of a fixed sample, as a digest."""

import hashlib
import json
from pathlib import Path
from random import Random

from techtrends.analysis.comments.reader import CommentReader
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.hiring.libraries import with_bare_names
from techtrends.analysis.hiring.reader import read_job
from techtrends.analysis.hiring.technologies import worked_with
from techtrends.analysis.sagas.affairs import sagas
from techtrends.analysis.sagas.uses import Headline
from techtrends.analysis.switches.reader import SwitchReader
from techtrends.index.fields import FIELDS
from techtrends.model import CompanyLabel, EventLabel, Indexable, Labels
from techtrends.operate.browsemap.importing import import_file
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.urls import canonical_key, site_of
from techtrends.preprocess.words import base_forms, model_words
from tests.accuracy.labelled import rows
from tests.events.claims import CLAIMS, add
from tests.pages.samples import PARAGRAPHS, page, prose
from tests.sagas.support import collapse, everyday
from tests.support import at, post, store

TITLES = (Path(__file__).parent / "titles.txt").read_text("utf-8").splitlines()
URLS = (Path(__file__).parent / "urls.txt").read_text("utf-8").splitlines()
PAGES = [
    page(head='<meta property="og:image" content="/lock.jpg">'),
    page(PARAGRAPHS[:1]),
    page([prose(1), prose(2)]),
    page([f"{title}." for title in TITLES[::4]]),
    page(["Subscribe to continue reading. Already a subscriber? Sign in."]),
    page([f"<pre>x = 1</pre><ul><li>{PARAGRAPHS[1]}</li></ul><table><td>{PARAGRAPHS[2]}</table>"]),
    "<h1>403 Forbidden</h1>",
    "<title>Just a moment...</title><p>Enable JavaScript and cookies to continue</p>",
    '<div id="root"></div><script src="app.js"></script>',
]
JOBS = [
    "Acme | Senior Rust Engineer | Berlin, Germany | ONSITE | €80k-€100k | Visa sponsorship",
    "Bolt Labs (YC W21) | SRE, Designer | Remote (US) | $150,000 + equity\n\nWe can't sponsor.",
    "Crane | London or NYC | Hybrid | $90/hour\n\nWe raised $20M, and match your 401k.",
    "Austin, TX - Dunlin is hiring a backend developer and a data scientist. No remote. H1B.",
    "Egret | Elixir/Phoenix Engineer | Remote OK (APAC)\n\nWe are too small to sponsor visas.",
    "Swift Logistics | Oslo\n\nWe use Slack and Postgres. Send us your GitHub profile.",
    "Fresh news\n\nFulmar.com | Rome, NY | Quillby, NJ | up-to $90k | https://fulmar.com",
]
STORED = {
    "extraction": "SELECT failure, title, image, language, length, round(quality, 1), is_good,"
    " text, hex(signature) FROM extractions LEFT JOIN fingerprints USING (page_id)",
    "companies": "SELECT post_id, company_id, mention, in_title, start FROM found_mentions",
    "events": "SELECT post_id, event, company_id, company_name, sentence, role, status, amount,"
    " currency, headcount FROM found_events",
    "stories": "SELECT post_id, min(post_id) OVER (PARTITION BY story_id) FROM story_posts",
}
RECORDS = (
    "SELECT event, time, updated, status, amount, currency, headcount, posts, record.sentence,"
    " place, name, role FROM event_records AS record JOIN event_parties ON record_id = id"
)
LISTS = "SELECT map, part, key, hex(keys) FROM lists WHERE map = 'posts'"


def digests(workspace):
    """The workspace must be empty, and have the default settings."""
    _fill(workspace)
    results = {name: _rows(workspace.db, query) for name, query in STORED.items()} | {
        "browsemaps": _rows(workspace.activity_db, LISTS),
        "fields": _field_values(workspace.topics),
        "jobs": _jobs(workspace.topics),
        "links": [(canonical_key(url), site_of(url)) for url in URLS],
        "prose": _readings(workspace.topics),
        "sagas": _sagas(),
        "switches": _switches(workspace.topics),
        "topics": [sorted(workspace.topics.tag(title)) for title in TITLES],
        "words": [(base_forms(tokens(title)), model_words(title)) for title in TITLES],
    }
    # Last, since it adds posts.
    add(workspace, *CLAIMS)
    results["records"] = _rows(workspace.db, RECORDS)
    assert all(results.values())
    return {
        name: hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]
        for name, found in results.items()
    }


def _fill(workspace):
    store(workspace, *(post(title, id=f"t{n}") for n, title in enumerate(TITLES)))
    for n, html in enumerate(PAGES):
        store(workspace, post(f"Page {n}", id=f"p{n}", url=f"https://a.example/{n}", html=html))
    draw, log = Random(0), workspace.settings.data / "activity.csv"
    views = (
        f"reader-{reader},post,{key},view,2024-03-15T{reader % 24:02}:{minute:02}:00Z\n"
        for reader in range(60)
        for minute, key in enumerate(draw.sample(range(1, 15), 4))
    )
    log.write_text("visitor,entity,key,action,time\n" + "".join(views))
    run = Run(workspace, full=True, now=at("2024-03-16"))
    import_file(workspace, log, run.now, print, lambda done: None)
    run_stages(run, "extraction", "enrich", "stories", "events", "browsemaps")


def _sagas():
    posts = sorted([*everyday(), *collapse(), *collapse(20, "Apple")], key=lambda post: post.time)
    posts += (post(title, "2024-03-18", url=URLS[n % len(URLS)]) for n, title in enumerate(TITLES))
    headlines = [Headline(each.time, n, each.title, each.url) for n, each in enumerate(posts)]
    return sorted(map(sorted, sagas(headlines)))


def _field_values(topics):
    labels = Labels(
        [CompanyLabel("acme", "Acme", "Acme", True), CompanyLabel("bolt", "Bolt", "Bolt", False)],
        [EventLabel("layoffs", "acme", True), EventLabel("launch", None, False)],
    )
    sample = Indexable(**dict.fromkeys(Indexable._fields))._replace(
        source="Reddit", channel="Rust", author="/u/Zoë", site="blog.a.example", labels=labels
    )
    sample = sample._replace(title="Golang tips", body="Postgres", text="SQLite")
    return [
        (name, sorted(field.values(sample, topics)), sorted(field.values_in_text(sample, topics)))
        for name, field in FIELDS.items()
    ]


def _jobs(topics):
    reader = CommentReader(topics, Linker([]))
    labelled = (" | ".join(row[4:]).replace("¶", "\n\n") for row in rows("jobs"))
    found = []
    for text in (*JOBS, *labelled):
        facts, reading = read_job(text), reader.read(text)
        used = worked_with(reading.topics, text, facts, topics)
        found.append((facts, sorted(used), with_bare_names(reading.words)))
    return found


def _readings(topics):
    reader = CommentReader(topics, Linker(shipped_companies()))
    labelled = (text.replace("¶", "\n") for *_, text in rows("comments"))
    readings = map(reader.read, [*TITLES, *URLS, *PARAGRAPHS, *labelled])
    return [(words, *map(sorted, found)) for words, *found in readings]


def _switches(topics):
    reader = SwitchReader(topics)
    return [reader.read(text, place == "title") for place, _, text in rows("switches")]


def _rows(db, query):
    with db.read() as connection:
        return sorted(map(repr, connection.exec_driver_sql(query)))
