"""A search of comments holds the jobs too, but lists what people say first."""

import json

import pytest

from techtrends.library import TechTrends
from tests.hiring.threads import job, say, thread
from tests.support import post, publish

TALK = ["71", "72"]
JOBS = [str(900 + day) for day in range(21, 9, -1)]


@pytest.fixture
def tt(workspace):
    advertisement = "Acme | Kafka Engineer | Kafka, and parental leave for teams"
    say(
        workspace,
        *(job(advertisement, "2024-03", f"2024-03-{id[1:]}", id=id) for id in JOBS),
        *(job("We ran Kafka for years.", "2024-03", parent=7, id=id) for id in TALK),
    )
    publish(workspace, thread("2024-03"), post("Queues", id=7))
    return TechTrends(workspace)


def listed(tt, query, **asked):
    found, cursor = [], None
    while True:
        reply = tt.search(query, in_="comments", limit=3, cursor=cursor, **asked)
        found += [result.source_id for result in reply.results]
        if not (cursor := reply.next):
            return found, reply


def test_jobs_come_last_and_are_all_there(tt):
    for query in ("kafka", "topic:kafka"):
        for sort in ("relevance", "popularity"):
            found, reply = listed(tt, query, sort=sort)
            assert (sorted(found[:2]), found[2:], reply.total) == (TALK, JOBS, 14)
            (first, second), _ = listed(tt, query, sort=sort, group="thread")
            assert first in TALK
            assert second in JOBS


def test_jobs_do_not_pass_for_the_answers_to_a_question(tt):
    found, _ = listed(tt, "why do we leave kafka")
    assert sorted(found[:2]) == TALK


def test_job_seekers_come_last_too(workspace):
    say(
        workspace,
        *(job("Technologies: Kafka", "2024-03", parent=8) for _ in range(3)),
        job("We ran Kafka for years.", "2024-03", parent=7, id=71),
    )
    publish(workspace, thread("2024-03", 8, "Who wants to be hired?"), post("Queues", id=7))
    found, _ = listed(TechTrends(workspace), "kafka", sort="popularity")
    assert (found[0], len(found)) == ("71", 4)


def test_a_month_with_only_its_imported_hiring_thread_is_a_gap_for_comments(
    workspace, cli, tmp_path
):
    def row(comment):
        given = {"kind": "comment", "id": comment.source_id, "body": comment.text}
        return given | {key: getattr(comment, key) for key in ("source", "parent", "time")}

    months = ("2024-01", "2024-02", "2024-03")
    said = [job("Acme | Kafka Engineer", month) for month in months for _ in range(100)]
    said += [
        job("We ran a queue.", "2024-03", f"2024-03-{day:02}", parent=7)
        for day in range(1, 31)
        for _ in range(10)
    ]
    file = tmp_path / "comments.jsonl"
    file.write_text("\n".join(json.dumps(row(each)) for each in said))
    cli("import", str(file))
    publish(workspace, *map(thread, months), post("Queues", id=7))

    def shares(collection):
        asked = {"interval": "month", "from_": "2024-01-01", "to": "2024-03-31"}
        [series] = TechTrends(workspace).trends(["kafka"], in_=collection, **asked).series
        return [point.share for point in series.points]

    assert shares("comments") == [None, None, 0.25]
    assert shares("jobs") == [1, 1, 1]
