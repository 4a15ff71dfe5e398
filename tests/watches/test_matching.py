"""What a watch tells, and what it keeps quiet about."""

import gc
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from threading import Thread

import pytest

from techtrends.library import TechTrends
from techtrends.pipeline import runner
from techtrends.pipeline.comments import planning
from techtrends.pipeline.run import Run
from techtrends.store import hiding, stories
from techtrends.store.watches import outbox, saved
from techtrends.times import DAY
from techtrends.watches import queueing
from techtrends.watches.queueing import queue_news
from techtrends.workspace import Workspace


def test_news_is_told_once_and_history_never(me):
    me.update(me.post("Quillo before the watch", -DAY), me.comment("Quillo then", at=-DAY))
    me.store(me.post("Quillo was stored early, and dated ahead"))
    me.watch("quillo")
    news = me.post("Quillo ships a kiln"), me.comment("I use Quillo daily"), me.post("Otters")
    history = me.post("Quillo from an archive", -9 * DAY), me.comment("Old Quillo", at=-9 * DAY)
    assert me.update(*news, *history) == [["Quillo ships a kiln"], ["I use Quillo daily"]]
    assert me.update(*news, replace(news[0], votes=99), full=True) == []
    assert me.update(me.comment("A late crawl of Quillo", at=-5)) == [["A late crawl of Quillo"]]


def test_a_query_is_read_as_the_search_box_reads_it(me):
    for name, query in enumerate(["go", "rust vs go", "postgres"]):
        me.watch(query, str(name), in_="posts")
    titles = "Generics in Go are slow", "Where to go on holiday", "PostgreSQL 19 is out"
    assert me.update(*map(me.post, titles)) == [[titles[0]], [titles[0]], [titles[2]]]
    assert me.messages[2][1].results[0].title_highlights == [(0, 10)]


def test_a_thread_comes_together_also_before_its_post(me):
    me.watch("quillo")
    early, post = me.post("A kiln"), me.post("Quillo 2")
    said = [me.comment(f"Quillo {n}", on, n) for n, on in enumerate([early, post, early])]
    assert me.update(post, *said) == [["Quillo 2", "Quillo 1"], ["Quillo 0", "Quillo 2"]]
    assert me.update(early, me.comment("Quillo again", post)) == [["Quillo again"]]


def test_a_story_or_link_is_told_once_also_after_a_merge(me):
    me.watch("quillo")
    first, other = me.post("Quillo buys a fjord"), me.post("Basalt and tulips")
    twin = me.post("Quillo has bought a fjord", url=first.url, votes=5)
    assert me.update(first, twin, other) == [[twin.title]]
    assert [each.title for each in me.messages[0][1].results[0].others] == [first.title]
    assert me.update(me.post("Sonnets by Quillo", url=f"{first.url}?utm_source=x")) == []
    me.store(replace(other, title="Basalt and Quillo in the fjord"), me.post("Quillo is hacked"))
    runner.run(Run(me.workspace, False))
    with me.workspace.db.write() as connection:
        stories.move(connection, dict.fromkeys([3, 5], stories.story_ids(connection, [1])[1]), {})
    queue_news(me.workspace)
    # It has only the watched name in common with the story.
    assert me.take() == [["Quillo is hacked"]]


@pytest.mark.parametrize(
    ("query", "first", "second", "has_pages"),
    [
        ("quillo", "Quillo raises $20M", "Quillo secures Series A funding", False),
        ("quillo", "Quillo lays off 20%", "Quillo cuts 500 jobs", False),
        ("quillo OR basalto", "Quillo partners with Basalto", "Basalto and Quillo team up", False),
        ("quillo", "Quillo ships a kiln", "Pottery, the Quillo way", True),
    ],
)
def test_a_story_in_other_words_is_not_told_again(me, query, first, second, has_pages):
    me.watch(query)
    pages = [f"The kiln fires {what} at night, and it is cheap. " * 9 for what in ("pots", "tiles")]
    first_page, second_page = pages if has_pages else (None, None)
    assert me.update(me.post(first, text=first_page)) == [[first]]
    me.store(me.post(second, text=second_page))
    runner.run(Run(me.workspace, False))
    with me.workspace.db.write() as connection:
        stories.move(connection, {2: stories.story_ids(connection, [1])[1]}, {})
    queue_news(me.workspace)
    assert me.take() == []


@pytest.mark.parametrize("every", [None, "1h"])
def test_posts_of_one_update_that_share_only_the_name_are_each_told(me, every):
    me.watch("quillo", every=every)
    titles = "Quillo ships a kiln", "My cat hates Quillo", "The kiln of Quillo"
    me.store(*(me.post(title, at, votes=9 - at) for at, title in enumerate(titles)))
    runner.run(Run(me.workspace, False))
    with me.workspace.db.write() as connection:
        stories.move(connection, dict.fromkeys([2, 3], stories.story_ids(connection, [1])[1]), {})
    queue_news(me.workspace, me.now + 3600)
    assert me.take() == ([[titles[0], titles[1]]] if every else [[titles[0]], [titles[1]]])
    assert [each.title for each in me.messages[0][1].results[0].others] == [titles[2]]
    assert sum(each.total for each in me.tt.watch.preview("mine").messages) == 2


def test_what_comes_to_match_is_told_when_it_does(me):
    me.watch("quillo")
    post, said, hidden = me.post("A kiln"), me.comment("Otters"), me.post("Quillo is back")
    dead = me.comment("Quillo was flagged", on="2")
    me.store(hidden)
    with me.workspace.db.write() as connection:
        hiding.hide(connection, [hiding.Hidden("hackernews", hidden.source_id, me.now)])
    assert me.update(post, said, dead._replace(state="hidden")) == []
    with me.workspace.db.write() as connection:
        hiding.bring_back(connection, [("hackernews", hidden.source_id)])
    page = replace(
        post, text="The kiln that Quillo built fires pots at night, and it is cheap. " * 9
    )
    told = me.update(page, said._replace(text="Otters like Quillo"), dead)
    assert sorted(told) == [["A kiln"], ["Otters like Quillo"], [hidden.title], [dead.text]]
    assert me.update(said._replace(text="Otters love Quillo")) == []


def test_votes_are_awaited(me):
    assert me.watch("quillo", min_votes=50).places == ("posts",)
    post = me.post("Quillo ships", votes=49)
    assert me.update(post, me.post("An otter at Quillo"), me.comment("Quillo", post)) == []
    assert me.update(replace(post, votes=50), later=400 * DAY) == [["Quillo ships"]]
    assert me.update(replace(post, votes=500), later=800 * DAY) == []


def test_a_job_is_told_once_by_its_own_time_and_may_come_before_its_thread(me):
    me.watch("quillo", "both", in_=["comments", "jobs"])
    me.watch("otter remote:remote", "jobs", in_="jobs")
    began = datetime.fromtimestamp(me.now - 120, UTC).replace(day=1, hour=0, minute=0, second=0)
    title = f"Ask HN: Who is hiring? ({began:%B %Y})"
    thread = replace(me.post(title, author="whoishiring", url=None), time=int(began.timestamp()))
    early = me.comment("Otter Inc | Engineer | REMOTE", thread)
    assert me.update(early, me.comment("Otter Ltd | Old job | REMOTE", thread, -120)) == []
    job = me.comment("Quillo | Backend engineer | Berlin", thread)
    assert me.update(thread, job) == [[job.text], [early.text]]
    assert me.messages[0][1].results[0].job.company == "Quillo"
    assert me.update(full=True) == []


def test_a_flood_is_one_summary_with_a_true_count(me, cli):
    me.watch("quillo")
    said = [me.comment(f"Quillo {n}", on=str(n % 30 + 1)) for n in range(150)]
    me.queue(*said, me.post("Quillo ships"))
    cli("remove", f"hackernews:{said[0].source_id}")
    (results,) = me.take()
    ((news, telling),) = me.messages
    assert (news.kind, telling.total, len(results)) == ("flood", 150, 100)
    assert results[0] == "Quillo ships" and said[0].text not in results


def test_a_domain_is_still_watched_after_its_home_page_is_posted(me):
    me.watch("quillo.com")
    assert me.update(me.post("A kiln", url="https://quillo.com/")) == [["A kiln"]]
    assert me.update(me.comment("Try quillo.com")) == [["Try quillo.com"]]
    assert me.messages[0][1].results[0].highlights


def test_comments_that_wait_for_the_index_are_told_when_they_are_published(me, monkeypatch):
    me.watch("quillo")
    with monkeypatch.context() as patch:
        patch.setattr(planning, "MOST_NEWS", 0)
        patch.setattr(planning, "to_write", lambda *_: [])
        assert me.update(me.post("A kiln"), me.comment("Quillo waits")) == []
    assert me.update() == [["Quillo waits"]]


def test_a_broken_watch_holds_up_no_other_and_catches_up(me, data, client):
    topics = data / "topics.toml"
    topics.write_text('[quillo]\nname = "Quillo"\naliases = ["Quillo"]')
    (data / "techtrends.toml").write_text('topics.file = "topics.toml"')
    me.workspace = Workspace.open(data)
    me.tt = TechTrends(me.workspace)
    me.watch("topic:quillo", "firm"), me.watch("kiln", "pots")
    assert me.update(me.post("An otter at Qllo")) == []
    topics.write_text('[zig]\nname = "Zig"')
    assert me.update(me.post("Quillo ships"), me.post("A kiln")) == [["A kiln"]]
    assert [w["state"] for w in client.get("/watches").json["results"]] == ["broken", "ok"]
    assert "The watch 'firm' is broken" in " ".join(me.tt.status().problems)
    assert "techtrends_watches_failing 1.0" in client.get("/metrics").text
    assert "no topic 'quillo'" in me.tt.watch.list().results[0].problem
    # The new alias tags an older post, which is no news.
    topics.write_text('[quillo]\nname = "Quillo"\naliases = ["Quillo", "Qllo"]')
    assert me.update() == [["Quillo ships"]]
    assert me.tt.status().checks["watches"]


def test_a_failure_before_the_commit_loses_nothing_and_rivals_double_nothing(me, monkeypatch):
    me.watch("quillo")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(saved, "save_progress", lambda *_: 1 / 0)
        me.queue(me.post("Quillo ships"))
    assert me.take() == []
    rivals = [Thread(target=queue_news, args=[Workspace.open()]) for _ in range(3)]
    [rival.start() for rival in rivals], [rival.join() for rival in rivals]
    assert me.take() == [["Quillo ships"]]


@pytest.mark.parametrize("replaced", ["whole", "lost", "owing"])
def test_a_restore_does_not_tell_old_news_one_by_one(me, cli, data, tmp_path, replaced):
    me.watch("quillo")
    with me.workspace.db.write() as connection:
        connection.exec_driver_sql("UPDATE watches SET added = added - 3600")
    me.store(me.post("A kiln"))
    cli("backup", tmp_path / "backup.tar.gz")
    since = [me.comment(f"Quillo {n}", on=str(n + 1), at=-600) for n in range(3)]
    me.queue(*since)
    assert replaced == "owing" or len(me.take()) == 3
    me.workspace.close()
    gc.collect()
    if replaced == "lost":
        shutil.rmtree(data)
    cli("restore", "--force", tmp_path / "backup.tar.gz")
    me.workspace = Workspace.open(data)
    told = me.update(*since[::-1], me.post("Quillo ships"))
    assert [len(results) for results in told] == [3] * (replaced != "whole") + [1]


def test_the_log_and_the_memory_of_comments_stay_small(me, monkeypatch):
    monkeypatch.setattr(outbox, "LOG_LINES", 2)
    me.watch("quillo")
    said = [me.comment(f"Quillo {n}", on=str(n + 1)) for n in range(4)]
    me.update(*said, me.post("Quillo ships"))
    queue_news(me.workspace, me.now + DAY)
    assert len(me.tt.watch.log("mine").results) == 2
    monkeypatch.setattr(queueing, "trusted_time", lambda _, now: now)
    queue_news(me.workspace, me.now + 95 * DAY)
    with me.workspace.db.read() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM watch_told").scalar() == 2
    assert me.tt.watch.log("mine").results == []
    assert me.update(said[0]._replace(text="Quillo, edited"), later=96 * DAY) == []
