import json

import pytest

from techtrends.times import iso_time
from tests.standins.reddit import BLOCK_PAGE, SECRET, TOKEN, Reddit
from tests.standins.web import Response, as_json
from tests.support import at

DAY = 86400


@pytest.fixture
def reddit(site, configure):
    server = site(kind=Reddit)
    configure(**server.environment)
    return server


@pytest.fixture
def crawl(cli, reddit, configure):
    configure(
        sources__reddit__client_id="app",
        sources__reddit__client_secret=SECRET,
        sources__reddit__username="operator",
    )
    return lambda status=0: cli("crawl", "--once", status=status).output


def test_reddit_is_off_without_credentials(cli, reddit, health):
    cli("crawl", "--once")
    assert "credentials" in cli("crawl", "reddit", "--once", status=1).output
    assert (reddit.requests, health("reddit").state) == ([], "off")


def test_listings_are_paged_under_a_truthful_agent(reddit, crawl, stored, periods):
    for number in range(230):
        reddit.add(f"p{number}", age=60 * number)
    reddit.add("self", subreddit="technology", is_self=True, selftext="A <question>")
    reddit.add("cross", url="/r/rust/comments/1/x/")
    crawl()
    posts = stored("reddit")
    assert len(posts) == 232 and len(periods("reddit")) == 1
    assert (posts["self"].url, posts["self"].body) == (None, "A <question>")
    assert posts["self"].channel == "technology"
    assert posts["cross"].url == "https://www.reddit.com/r/rust/comments/1/x/"
    assert all(r.headers["User-Agent"].endswith("(by /u/operator)") for r in reddit.requests)
    assert all(request.query["raw_json"] == "1" for request in reddit.requests[1:])


@pytest.mark.parametrize("slip", [as_json({}), as_json({"data": None}), Response("", 401)])
def test_one_wrong_reply_fails_no_round_or_backfill(cli, reddit, crawl, stored, monkeypatch, slip):
    reddit.add("a")
    slips, answer = {"/r/programming/new": slip}, reddit.answer
    monkeypatch.setattr(reddit, "answer", lambda asked: slips.pop(asked.path, 0) or answer(asked))
    crawl()
    old = reddit.add("b", age=10 * DAY)
    slips["/archive/posts/search"] = as_json({"data": None, "error": "Internal server error"})
    cli("backfill", "reddit", "--from", iso_time(int(old["created_utc"]))[:10])
    assert (list(stored("reddit")), slips) == (["a", "b"], {})


def test_what_reddit_deletes_is_erased_and_stays_so(reddit, crawl, stored):
    deleted, orphaned = reddit.add("a"), reddit.add("b")
    crawl()
    deleted["removed_by_category"] = "deleted"
    orphaned["author"] = "[deleted]"
    crawl()
    reddit.add("a")
    crawl()
    assert {key: post.author for key, post in stored("reddit").items()} == {"b": "[deleted]"}


def test_a_refusal_is_said_plainly_and_is_no_quiet_day(reddit, crawl, stored, periods, health):
    reddit.add("a", subreddit="technology")
    reddit.pages["/r/programming/new"] = BLOCK_PAGE
    output = crawl(status=1)
    assert "Reddit refused r/programming" in output and "backfill reddit" in output
    assert (list(stored("reddit")), periods("reddit")) == (["a"], [])
    assert health("reddit").state == "failing"
    assert not any(secret in output + health("reddit").last_error for secret in (SECRET, TOKEN))


def test_a_refused_look_up_of_old_posts_is_shown_but_fails_no_round(reddit, crawl, stored, health):
    reddit.add("a")
    reddit.pages["/api/info"] = BLOCK_PAGE
    crawl()
    assert (list(stored("reddit")), health("reddit").state) == (["a"], "ok")
    assert "deletion" in health("reddit").last_error


def test_a_token_reply_that_carries_an_error_is_a_refusal(reddit, crawl, configure):
    configure(sources__reddit__client_secret="mistyped")
    output = crawl(status=1)
    assert "refused the credentials" in output and "mistyped" not in output
    assert len(reddit.requests) == 1


def test_a_used_up_quota_is_waited_out_across_runs(reddit, crawl, later):
    reddit.rate["X-Ratelimit-Remaining"] = "0.0"
    assert "left alone" in crawl(status=1)
    crawl(status=1)
    assert sum(path.startswith("/r/") for path in reddit.paths) == 1
    reddit.rate["X-Ratelimit-Remaining"] = "99.0"
    later(601)
    crawl()


def test_an_outage_longer_than_the_listing_stays_a_gap(reddit, crawl, periods, later):
    crawl()
    later(30 * DAY)
    for number in range(1050):
        reddit.add(f"p{number}", age=600 * number)
    crawl()
    assert len(periods("reddit")) == 2


def test_the_archive_needs_no_key_and_resumes(cli, reddit, stored, periods):
    for number in range(250):
        reddit.add(f"p{number}", created_utc=str(at("2024-03-01") + number // 3 * 999), score=7)
    reddit.add("amp", created_utc=at("2024-03-02"), title="Q&amp;A", subreddit="technology")
    reddit.add("gone", created_utc=at("2024-03-02"), selftext="[removed]")
    command = ("backfill", "reddit", "--from", "2024-03-01", "--to", "2024-03-02")
    reddit.pages["/archive/posts/search"] = lambda request: (
        reddit.answer(request) if len(reddit.requests) != 3 else BLOCK_PAGE
    )
    cli(*command, status=1)
    assert periods("reddit") == []
    cli(*command)
    posts = stored("reddit")
    assert (len(posts), posts["p0"].votes, posts["amp"].title) == (251, 7, "Q&A")
    assert periods("reddit") == [(at("2024-03-01"), at("2024-03-03"))]
    assert len(reddit.requests) == 5


def test_the_archive_s_unsettled_counts_are_unknown_until_later(cli, reddit, stored, later):
    post = reddit.add("young", age=3600)
    since = ("--from", iso_time(post["created_utc"])[:10])
    cli("backfill", "reddit", *since)
    assert stored("reddit")["young"].votes is None
    later(2 * DAY)
    post["score"] = 80
    cli("backfill", "reddit", *since)
    assert stored("reddit")["young"].votes == 80


@pytest.mark.parametrize("category", ["automod_filtered", "moderator", "reddit"])
def test_a_filtered_post_returns_when_it_is_approved(reddit, crawl, stored, category):
    post = reddit.add("a", selftext="Words")
    reddit.add("b")
    crawl()
    post.update(removed_by_category=category, selftext="[removed]")
    crawl()
    assert list(stored("reddit")) == ["b"]
    # In no listing that is read, so only a look-up can find it.
    post.update(removed_by_category=None, selftext="Words", subreddit="elsewhere")
    crawl()
    assert stored("reddit")["a"].body == "Words"


def test_one_subreddit_s_passing_error_fails_no_round(reddit, crawl, stored, periods, health):
    reddit.add("a", subreddit="technology")
    reddit.pages["/r/programming/new"] = Response("", 503)
    crawl()
    assert (list(stored("reddit")), periods("reddit")) == (["a"], [])
    assert "r/programming" in health("reddit").last_error


def test_empty_listings_are_a_problem_and_no_quiet_day(reddit, crawl, periods, health, later):
    reddit.add("a")
    crawl()
    collected = periods("reddit")
    later(DAY)
    reddit.posts.clear()
    crawl()
    assert (health("reddit").state, periods("reddit")) == ("failing", collected)


@pytest.mark.parametrize("way", ["backfill", "import"])
def test_the_archive_s_second_look_decides(cli, reddit, stored, tmp_path, way):
    def add(post_id, category, **meta):
        times = {"created_utc": at("2024-03-01T12:00"), "retrieved_on": at("2024-03-01T12:01")}
        reddit.add(post_id, removed_by_category=category, _meta=meta, **times)

    add("deleted", None, was_deleted_later=True, removal_type="deleted")
    add("removed", None, was_deleted_later=True, removal_type="moderator")
    add("filtered", "automod_filtered", retrieved_2nd_on=at("2024-03-03"))
    add("seen-once", "automod_filtered")
    add("approved", "automod_filtered", was_initially_deleted=True)
    add("cleared", "reddit", was_initially_deleted=True, removal_type="reddit")
    if way == "backfill":
        cli("backfill", "reddit", "--from", "2024-03-01", "--to", "2024-03-01")
    else:
        (tmp_path / "RS").write_text("\n".join(map(json.dumps, reddit.posts.values())))
        cli("import", tmp_path / "RS")
    assert set(stored("reddit")) == {"approved", "cleared", "seen-once"}


def test_an_archive_that_times_out_is_asked_for_less(cli, reddit, stored, periods):
    for number in range(120):
        reddit.add(f"p{number}", created_utc=at("2024-03-01") + number)
    reddit.add("odd", created_utc=at("2024-03-01"), title=["?"], selftext={}, _meta=3)
    reddit.pages["/archive/posts/search"] = lambda request: (
        as_json({"data": None, "error": "Timeout. Maybe slow down a bit"}, 422)
        if int(request.query["limit"]) > 25
        else reddit.answer(request)
    )
    cli("backfill", "reddit", "--from", "2024-03-01", "--to", "2024-03-01")
    assert (len(stored("reddit")), len(periods("reddit"))) == (120, 1)
