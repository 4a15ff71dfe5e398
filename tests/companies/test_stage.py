import pytest

from techtrends.pipeline import enrich
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import changes, enrichment
from tests.support import post, store


def run(workspace):
    run_stages(Run(workspace, full=False), "enrich")


def companies_by_post(db):
    with db.read() as connection:
        labels = enrichment.labels_of(connection, range(100))
    return {post_id: [c.id for c in found.companies] for post_id, found in labels.items()}


@pytest.fixture
def analysed(monkeypatch):
    """The titles that reach the models, one post to a chunk."""
    titles = []
    analyse = enrich.Enricher.__call__

    def watched(self, posts):
        titles.extend(title for _, title, *_ in posts)
        if titles[-1] == "Crash" and titles.count("Crash") == 1:
            raise KeyboardInterrupt
        return analyse(self, posts)

    monkeypatch.setattr(enrich.Enricher, "__call__", watched)
    monkeypatch.setattr(enrich.EnrichStage, "batch", 1)
    return titles


def test_titles_and_bodies_are_labelled(workspace, db):
    store(
        workspace,
        post("Facebook lays off 500 employees", body="It had hired them from Nvidia last year."),
        post("Nothing to see"),
    )
    run(workspace)
    with db.read() as connection:
        labels = enrichment.labels_of(connection, [1, 2])
    assert list(labels) == [1]
    assert labels[1].companies == [
        ("meta", "Meta", "Facebook", True),
        ("nvidia", "Nvidia", "Nvidia", False),
    ]
    assert labels[1].events == [("layoffs", "meta", True)]


def test_a_post_is_analysed_once_until_it_changes(analysed, workspace, db):
    store(workspace, post("About Google", id=1), post("About Nvidia", id=2))
    run(workspace)
    run(workspace)
    store(workspace, post("About Airbnb", id=2))
    run(workspace)
    assert analysed == ["About Google", "About Nvidia", "About Airbnb"]
    assert companies_by_post(db) == {1: ["google"], 2: ["airbnb"]}


def test_an_interrupted_run_resumes_and_sees_edits(analysed, workspace, db):
    store(workspace, post("About Google", id=1), post("About Nvidia", id=2), post("Crash"))
    with pytest.raises(KeyboardInterrupt):
        run(workspace)
    store(workspace, post("About Airbnb", id=1))
    run(workspace)
    assert sorted(analysed[3:]) == ["About Airbnb", "Crash"]
    assert companies_by_post(db) == {1: ["airbnb"], 2: ["nvidia"]}


def test_a_changed_base_relinks_and_reindexes_only_what_differs(workspace, db, cli, tmp_path):
    store(workspace, post("Inside Zorblax"), post("Inside Google"))
    run(workspace)
    with db.read() as connection:
        revision = changes.revision(connection)
    (tmp_path / "more.csv").write_text("name\nZorblax\n")
    cli("companies", "import", tmp_path / "more.csv")
    run(workspace)
    assert companies_by_post(db) == {1: ["zorblax"], 2: ["google"]}
    with db.read() as connection:
        assert changes.changed_since(connection, revision) == [1]
    cli("companies", "clear", "--yes")
    run(workspace)
    assert companies_by_post(db) == {2: ["google"]}


def test_a_startup_with_a_batch_tag_becomes_a_company(workspace, db):
    store(workspace, post("Quillfeather (YC W24) is hiring"))
    run(workspace)
    assert companies_by_post(db) == {1: ["quillfeather-yc"]}


def test_a_startup_goes_with_the_last_post_that_named_it(workspace, db, cli, client):
    store(workspace, post("Quillfeather (YC W24) is hiring"), post("Inkwell (YC W24) is hiring"))
    cli("build")
    assert client.get("/companies/quillfeather-yc").status_code == 200
    cli("remove", "1")
    cli("update")
    assert client.get("/companies/quillfeather-yc").status_code == 404
    assert client.get("/companies/inkwell-yc").status_code == 200


def test_the_threshold_is_a_setting(monkeypatch, request):
    monkeypatch.setenv("TECHTRENDS_COMPANIES__THRESHOLD", "1")
    workspace = request.getfixturevalue("workspace")
    store(workspace, post("Thoughts about Oracle"))
    run(workspace)
    assert companies_by_post(workspace.db) == {}
