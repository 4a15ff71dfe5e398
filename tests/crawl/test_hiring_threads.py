import pytest

from tests.support import at

DAY = 86400


def add_thread(hn, story, day, title, by="whoishiring", size=2):
    hn.add(story, time=at(day), title=f"Ask HN: {title}", by=by, descendants=size)
    for place in range(1, size + 1):
        hn.reply(story + place, story, time=at(day) + place, text="Acme | Rust | Remote")


@pytest.fixture
def threads(hn, configure):
    configure(sources__hackernews__history_years=0.1, sources__hackernews__comment_years=0.1)
    add_thread(hn, 100, "2011-01-31", "Who's Hiring? (February 2011 Edition)", "early", size=25)
    add_thread(hn, 200, "2015-03-01", "Who is hiring? (March 2015)")
    add_thread(hn, 300, "2015-03-02", "Who is hiring? (March 2015)", "copier")
    add_thread(hn, 400, "2015-03-01", "Who wants to be hired? (March 2015)")
    add_thread(hn, 500, "2016-06-01", "Who is hiring? (June 2016)")
    hn.add(9000, age=DAY, title="Rust is hiring's best friend")
    hn.reply(9001, 9000, age=DAY // 2, text="Rust again")


def fetched(hn):
    tags = (search.query["tags"] for search in hn.searches)
    return [int(tag.partition("story_")[2]) for tag in tags if "story_" in tag]


def test_each_months_thread_is_fetched_once_and_before_the_history(cli, hn, threads, stored, texts):
    hn.reply(199, 200, time=at("2015-02-28"))
    cli("backfill", "hackernews")
    assert set(stored("hackernews")) == {"100", "200", "500", "9000"} and len(texts()) == 31
    tags = [search.query["tags"] for search in hn.searches]
    assert "story" in tags[tags.index("comment,story_100") :]
    cli("backfill", "hackernews")
    assert fetched(hn) == [500, 200, 100]


def test_the_search_and_a_thread_both_pass_the_cap(cli, hn, texts):
    add_thread(hn, 1, "2018-06-01", "Who is hiring? (June 2018)", size=1100)
    for item_id in range(2000, 3100):
        hn.add(item_id, time=at("2019-01-01") + item_id, title="On hiring well")
    cli("backfill", "hackernews")
    assert len(texts()) == 1100


def test_a_refusal_holds_up_no_post_and_the_next_run_resumes(cli, hn, threads, stored):
    hn.add(8000, age=20 * DAY)
    # Two find the last day's comments.
    hn.comment_searches_allowed = 3
    cli("backfill", "hackernews", status=1)
    assert set(stored("hackernews")) == {"500", "8000", "9000"}
    hn.comment_searches_allowed = 99
    cli("backfill", "hackernews")
    assert fetched(hn).count(500) == 1 and {"100", "200"} < set(stored("hackernews"))


def test_none_is_fetched_with_comments_off(cli, hn, threads, configure, stored):
    configure(sources__hackernews__comment_years=0)
    cli("backfill", "hackernews")
    assert list(stored("hackernews")) == ["9000"]


def test_old_threads_leave_their_months_gaps_in_other_charts(cli, threads, client):
    cli("backfill", "hackernews")
    cli("update")
    for where, word in (("title", "hiring"), ("comments", "rust")):
        asked = f"/trends?query={word}&in={where}&interval=year"
        points = client.get(f"{asked}&from=2011-01-01&to=2016-12-31").json["series"][0]["points"]
        found = {(each["count"], each["total"], each["share"], each["coverage"]) for each in points}
        assert found == {(0, 0, None, 0)}
        recent = client.get(asked).json["series"][0]["points"]
        assert len(recent) <= 2 and sum(point["count"] for point in recent) == 1
