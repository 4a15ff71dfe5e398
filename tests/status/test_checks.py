"""Each fault shows in the command, /status and /metrics."""

import json
import shutil
import time

import pytest

from techtrends.answers import checks
from techtrends.pipeline import backlogs, runner
from techtrends.pipeline.run import Run
from techtrends.store import state
from techtrends.times import DAY
from techtrends.web.app import create_app
from tests.status.crawled import crawl, days_ago, note_round, with_sources
from tests.store.support import comment, save
from tests.support import post, publish, store


@pytest.fixture
def failing(cli):
    """The checks that fail, and the status, on which the three reports must agree."""

    def look(workspace):
        client = create_app(workspace).test_client()
        status, metrics = client.get("/status").json, client.get("/metrics").text
        printed = json.loads(cli("status", "--json", status=int(not status["ok"])).stdout)
        assert printed["problems"] == status["problems"]
        assert f"techtrends_problems {len(status['problems'])}.0\n" in metrics
        for name, passed in status["checks"].items():
            assert f'techtrends_check_failing{{check="{name}"}} {float(not passed)}\n' in metrics
        return [name for name, passed in status["checks"].items() if not passed], status

    return look


@pytest.fixture
def now():
    return int(time.time())


def test_an_install_that_only_imports_or_that_keeps_up_has_no_problem(data, failing):
    workspace = with_sources(data, "hackernews")
    publish(workspace, post("Imported long ago"))
    assert failing(workspace)[1]["ok"]
    crawl(workspace, "hackernews", 10)
    publish(workspace)
    assert failing(workspace)[1]["ok"]


def test_sources_that_have_stopped_or_never_started(data, failing):
    workspace = with_sources(data, "hackernews", "lobsters")
    crawl(workspace, "hackernews", 25, until=20)
    publish(workspace)
    names, status = failing(workspace)
    assert names == ["stopped_sources"]
    assert f"hackernews has not been crawled since {days_ago(20)}" in status["problems"][0]
    assert "lobsters has never been crawled" in status["problems"][1]
    assert status["warnings"] == ["Recent posts may be missing."]


@pytest.mark.parametrize(("hours_apart", "expected"), [(1, ["silent_sources"]), (72, [])])
def test_two_days_without_a_post_are_judged_by_the_usual_pace(
    data, failing, now, hours_apart, expected
):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", 2 + hours_apart, until=2, hours_apart=hours_apart)
    note_round(workspace, "hackernews", now, first=now - 80 * DAY)
    publish(workspace)
    assert failing(workspace)[0] == expected
    store(workspace, post("Not published yet", days_ago(0)))
    assert failing(workspace)[0] == []


def test_a_round_dated_in_the_future(data, failing, now):
    workspace = with_sources(data, "hackernews")
    note_round(workspace, "hackernews", now + 100 * DAY, first=now)
    assert failing(workspace)[0] == ["clock"]


def test_no_nightly_build_matters_only_once_crawling_has_gone_on_for_days(data, failing, now):
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", 1)
    runner.run(Run(workspace, True, now=now - 5 * DAY))
    assert failing(workspace)[0] == []
    note_round(workspace, "hackernews", now, first=now - 9 * DAY)
    assert failing(workspace)[0] == ["nightly_build"]


@pytest.mark.parametrize(("done_per_sample", "expected"), [(0, ["backlogs"]), (2, [])])
def test_a_backlog_that_never_shrinks(data, failing, now, monkeypatch, done_per_sample, expected):
    monkeypatch.delenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS")
    workspace = with_sources(data)
    store(workspace, *(post(f"Post {n}") for n in range(200)))
    for step, when in enumerate(range(now - 60 * 3600, now, 4 * 3600)):
        backlogs.sample(workspace, when)
        with workspace.db.write() as connection:
            connection.exec_driver_sql(
                "INSERT OR IGNORE INTO embeddings (post_id, digest, vector)"
                " SELECT id, 0, x'00' FROM posts WHERE id <= ?",
                (step * done_per_sample,),
            )
    assert failing(workspace)[0] == expected


def test_a_check_that_breaks_hides_no_other(data, failing, monkeypatch):
    monkeypatch.delenv("TECHTRENDS_EMBEDDINGS__BUDGET_SECONDS")
    workspace = with_sources(data)
    with workspace.db.write() as connection:
        state.Key("embeddings.problem", "").put(connection, "The embedding model can't be loaded.")
    monkeypatch.setattr(checks.runner, "last_failure", lambda connection: open(data / "gone"))  # noqa: SIM115
    names, status = failing(workspace)
    assert names == ["jobs", "embedding_model"]
    assert str(data) not in json.dumps(status)


def test_status_answers_when_the_database_cannot_be_read(data, cli):
    workspace = with_sources(data, more="[fetch]\nmin_free_gb = 1e9")
    publish(workspace, post("Rust"))
    client = create_app(workspace).test_client()
    assert client.get("/healthz").status_code == 200
    workspace.db.empty_log()
    workspace.db.close()
    (data / "techtrends.db").write_bytes(b"not a database" * 1000)
    status = client.get("/status").json
    assert (status["posts"], status["snapshot"]["posts"]) == (None, 1)
    assert "techtrends.db" in status["problems"][0] and "disk" in status["problems"][1]
    assert len(status["problems"]) == 2 and len(status["warnings"]) == 1
    metrics = client.get("/metrics").text
    assert "techtrends_problems 2" in metrics and "stored_posts" not in metrics
    assert client.get("/healthz").status_code == 503
    assert "nearly full" in cli("status", status=1).stdout


def test_a_lost_index_fails_the_health_check(data, failing):
    workspace = with_sources(data)
    publish(workspace, post("Rust"))
    for manifest in workspace.snapshots.glob("*/manifest.json"):
        manifest.write_text("{")
    names, status = failing(workspace)
    assert (names, status["notice"]) == (["snapshot"], None)
    assert create_app(workspace).test_client().get("/healthz").status_code == 503


def test_a_mistake_in_the_topics_file(data, failing):
    (data / "topics.toml").write_text("[bees\n")
    workspace = with_sources(data, more=f"[topics]\nfile = '{data / 'topics.toml'}'")
    names, status = failing(workspace)
    assert names == ["topics"] and "line 1" in status["problems"][0]


def test_a_damaged_activity_database_is_one_problem_and_no_failure_of_health(data, failing, cli):
    workspace = with_sources(data)
    (data / "activity.db").write_bytes(b"not a database" * 1000)
    [problem] = failing(workspace)[1]["problems"]
    assert "activity.db" in problem and problem in cli("status", status=1).stdout
    assert create_app(workspace).test_client().get("/healthz").status_code == 200


def test_an_emptied_database_is_reported_with_what_was_published(data, cli):
    workspace = with_sources(data)
    publish(workspace, post("Rust"))
    workspace.check_holdings()
    workspace.db.empty_log()
    workspace.db.close()
    (data / "techtrends.db").write_bytes(b"")
    status = json.loads(cli("status", "--json", status=1).stdout)
    assert ("emptied" in status["problems"][0], status["snapshot"]["posts"]) == (True, 1)


def test_comments_are_counted_until_and_after_they_are_published(workspace, failing, cli, now):
    publish(workspace, post("A post", id=1))
    save(workspace.db, comment(2), comment(3))
    status = failing(workspace)[1]
    assert (status["comments"], status["comment_backlog"], status["ok"]) == (2, 2, True)
    assert "2 stored; 2 wait for the index" in cli("status").output
    publish(workspace, full=False)
    status = failing(workspace)[1]
    assert (status["snapshot"]["comments"], status["comment_backlog"]) == (2, 0)
    assert [(of["source"], of["comments"]) for of in status["comment_holdings"]] == [
        ("hackernews", 2)
    ]
    assert (
        "techtrends_stored_comments 2.0" in create_app(workspace).test_client().get("/metrics").text
    )


def test_comments_that_wait_for_a_day_or_whose_index_is_lost(workspace, failing, now):
    store(workspace, post("A post", id=1))
    save(workspace.db, comment(2))
    runner.run(Run(workspace, True, now=now - 2 * DAY))
    assert failing(workspace)[0] == []
    save(workspace.db, comment(3))
    assert failing(workspace)[0] == ["comment_index"]
    publish(workspace, full=False)
    assert failing(workspace)[0] == []
    shutil.rmtree(workspace.snapshots / "comments")
    assert failing(workspace)[0] == ["comment_index"]


@pytest.mark.parametrize("years, expected", [(2, ["silent_comments"]), (0, [])])
def test_rounds_that_bring_posts_but_no_comments(data, failing, now, monkeypatch, years, expected):
    monkeypatch.setenv("TECHTRENDS_SOURCES__HACKERNEWS__COMMENT_YEARS", str(years))
    workspace = with_sources(data, "hackernews")
    crawl(workspace, "hackernews", 10)
    save(workspace.db, comment(2, time=now - DAY))
    publish(workspace)
    assert failing(workspace)[0] == expected
    save(workspace.db, comment(3, time=now - 60))
    assert failing(workspace)[0] == []
