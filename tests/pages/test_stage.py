import json
import sys

import pytest

from techtrends.errors import Unavailable
from techtrends.pipeline import extraction, extractor_process, page_reader
from techtrends.pipeline.run import Run
from techtrends.preprocess import url_tracking, urls
from techtrends.store import changes, removals
from techtrends.versions import VERSIONS
from tests.pages.samples import PARAGRAPHS, edited, page, prose, run_stage
from tests.support import at, post, store


def revision(workspace):
    with workspace.db.read() as connection:
        return changes.revision(connection)


def column(workspace, query):
    with workspace.db.read() as connection:
        return connection.exec_driver_sql(query).scalars().all()


def test_a_block_page_is_recorded_and_the_post_keeps_its_title(workspace):
    wall = page(["Sorry, you have been blocked"], title="Attention Required! | Cloudflare")
    store(workspace, post("Tides", url="https://a.example/1", html=wall))
    assert run_stage(workspace)["Tides"].text == ""
    assert column(workspace, "SELECT failure FROM extractions") == ["blocked"]


def test_a_canonical_that_names_the_home_page_merges_nothing(workspace):
    head = '<link rel="canonical" href="/">'
    for name in "ab":
        html = page([prose(name)], head=head)
        store(workspace, post(name, url=f"https://a.example/{name}", html=html))
    first, second = run_stage(workspace).values()
    assert first.link != second.link
    assert (first.duplicate_of, second.duplicate_of) == (None, None)
    assert prose("b") in second.text


def test_a_page_is_read_once_and_its_words_are_cached(workspace, monkeypatch):
    store(workspace, post("Tides", url="https://a.example/1", text="The pilots are running late."))
    run_stage(workspace)
    assert column(workspace, "SELECT words FROM extractions") == ["pilot run late"]
    monkeypatch.delattr(page_reader, "judge")
    before = revision(workspace)
    run_stage(workspace)
    assert revision(workspace) == before


FAULTY_EXTRACTOR = """
import ctypes, itertools, resource
from techtrends.pipeline.extractor_process import serve
from techtrends.preprocess import article

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
faults = {
    "Raises": lambda: 1 / 0,
    "Crashes": lambda: ctypes.string_at(0),
    "Hangs": lambda: sum(itertools.repeat(0)),
}
real = article.article_text
article.article_text = lambda root, title: faults[title]() if title in faults else real(root, title)
serve()
"""


def use_extractor(patch, code):
    patch.setattr(extractor_process, "_COMMAND", (sys.executable, "-c", code))
    patch.setattr(page_reader, "_EXTRACTOR", extractor_process.ExtractorProcess())


@pytest.fixture
def short_time_limit(monkeypatch):
    monkeypatch.setenv("TECHTRENDS_PAGES__EXTRACTION_SECONDS", "2")


def test_bad_pages_fail_alone_and_can_be_extracted_again(
    short_time_limit, workspace, monkeypatch, cli
):
    titles = ("Raises", "Crashes", "Hangs", "Fine")
    store(workspace, *(post(title, html=page(title=title)) for title in titles))
    with monkeypatch.context() as patch:
        use_extractor(patch, FAULTY_EXTRACTOR)
        assert PARAGRAPHS[0] in run_stage(workspace)["Fine"].text
    failures = column(workspace, "SELECT failure FROM extractions")
    assert failures == ["unreadable", "unreadable", "timeout", None]
    assert cli("extract", "--failed").stdout.split() == ["4", "good"]


def test_an_extractor_that_cannot_start_is_no_fault_of_the_page(workspace, monkeypatch):
    store(workspace, post("Fine", html=page()))
    use_extractor(monkeypatch, "raise SystemExit(1)")
    with pytest.raises(Unavailable, match="status 1"):
        run_stage(workspace)
    assert column(workspace, "SELECT failure FROM extractions") == []


def test_a_pool_of_processes_reads_every_page(workspace, monkeypatch):
    monkeypatch.setattr(Run, "processes", 2)
    monkeypatch.setattr(extraction.ExtractionStage, "batch", 2)
    texts = {str(number): f"{PARAGRAPHS[0]} {number}" for number in range(5)}
    store(workspace, *(post(title, text=text) for title, text in texts.items()))
    assert {title: found.text for title, found in run_stage(workspace).items()} == texts


def test_near_copies_are_tagged_and_distinct_texts_are_not(workspace):
    for number in range(30):
        text = f"{PARAGRAPHS[0]} {prose(number)}"
        store(
            workspace,
            post(f"first {number}", url=f"https://a.example/{number}", text=text),
            post(f"copy {number}", url=f"https://b.example/{number}", text=edited(text, number)),
        )
    found = run_stage(workspace)
    for number in range(30):
        assert found[f"first {number}"].duplicate_of is None
        assert found[f"copy {number}"].duplicate_of == found[f"first {number}"].link
        assert found[f"copy {number}"].text


def test_pages_that_share_only_their_template_are_not_copies(workspace):
    for name in ("tides", "locks"):
        store(workspace, post(name, url=f"https://a.example/{name}", text=f"{name}. {prose(0)}"))
    assert [found.duplicate_of for found in run_stage(workspace).values()] == [None, None]


def test_the_earliest_copy_is_the_original_as_posts_come_and_go(workspace):
    def add(day):
        when, text = f"2024-03-0{day}", edited(prose(0), day, 0.01)
        store(workspace, post(str(day), when, id=day, url=f"https://{day}.example/", text=text))
        return run_stage(workspace)

    add(2)
    add(3)
    found = add(1)
    assert [found[day].duplicate_of for day in "123"] == [None, found["1"].link, found["1"].link]
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "1")])
    found = run_stage(workspace)
    assert [found[day].duplicate_of for day in "23"] == [None, found["2"].link]


def test_links_merge_and_split_when_the_rules_change(workspace, monkeypatch):
    store(
        workspace,
        post("old", url="https://a.example/p.html?from=x", text=PARAGRAPHS[0]),
        post("plain", url="https://a.example/q", text=PARAGRAPHS[1]),
        post("chosen", url="https://a.example/q?fbclid=2"),
    )
    assert run_stage(workspace)["chosen"].text == PARAGRAPHS[1]
    monkeypatch.setattr(url_tracking, "_NAMES", {"from"})
    monkeypatch.setattr(urls, "RULES_VERSION", urls.RULES_VERSION + 1)
    store(workspace, post("new", url="https://a.example/p.html?from=x"))
    found = run_stage(workspace)
    assert (found["new"].link, found["new"].text) == (found["old"].link, PARAGRAPHS[0])
    assert (found["plain"].text, found["chosen"].text) == (PARAGRAPHS[1], "")
    assert len(column(workspace, "SELECT id FROM links")) == 3


@pytest.fixture
def thirty_day_retention(monkeypatch):
    monkeypatch.setenv("TECHTRENDS_PAGES__HTML_RETENTION_DAYS", "30")


def test_text_outlives_expired_html(thirty_day_retention, workspace, monkeypatch, cli):
    html = page(head='<meta property="og:image" content="/lock.jpg">')
    store(
        workspace,
        post("old", "2024-01-01", url="https://a.example/1", html=html),
        post("wall", "2024-01-01", url="https://a.example/2", html="<h1>403 Forbidden</h1>"),
        post("recent", "2024-03-01", url="https://a.example/3", html=page([prose(1)])),
    )
    before = run_stage(workspace, now=at("2024-03-02"))
    assert column(workspace, "SELECT html IS NOT NULL FROM pages") == [0, 0, 1]
    monkeypatch.setitem(VERSIONS, "extraction", VERSIONS["extraction"] + 1)
    assert run_stage(workspace, full=True, now=at("2024-03-02")) == before
    assert before["old"].image == "https://a.example/lock.jpg"
    assert column(workspace, "SELECT failure FROM extractions") == [None, "blocked", None]
    exported = json.loads(cli("export").stdout.splitlines()[0])
    assert (exported["text"], exported["html"]) == (before["old"].text, None)
