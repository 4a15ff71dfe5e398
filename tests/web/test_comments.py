"""Search, charts and terms with in=comments."""

import csv
import io
from xml.etree import ElementTree

import pytest

import techtrends
from techtrends.workspace import Workspace
from tests.store.support import save
from tests.support import post, publish
from tests.web.talk import history, said

ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace, (posts, talk) = Workspace.open(tmp_path_factory.mktemp("comments")), history()
    save(workspace.db, *talk)
    publish(workspace, *posts)
    return workspace


def test_a_result_shows_the_writers_own_matching_words_and_its_post(tt):
    found = tt.search("kubernetes", in_="comments", match="exact").results
    own, quoted = found
    assert (own.kind, own.source_id, own.author) == ("comment", "501", "ann")
    assert "other worries. In the end we were leaving Kubernetes" in own.snippet
    assert "simple" not in own.snippet
    assert [own.snippet[start:end] for start, end in own.highlights] == ["Kubernetes"]
    assert own.discussion == "https://news.ycombinator.com/item?id=501"
    assert tt.document(str(own.post)).title == own.title == "Leaving the cloud"
    assert (quoted.snippet, quoted.thread) == ("> Why leave Kubernetes? No idea.", own.thread)
    assert tt.search("cloud").results[0].kind == "post"


def test_by_meaning_inflections_and_aliases_match_and_a_mere_quotation_comes_last(tt):
    found = tt.search("why do people ditch or leave kubernetes", in_="comments").results
    assert [each.source_id for each in found] == ["501", "503", "502"]
    assert (found[1].post, found[1].title) == (None, None)
    assert [found[1].snippet[slice(*mark)] for mark in found[1].highlights] == ["k8s", "leaves"]
    assert tt.search("why leave kubernetes", in_="comments", match="exact").total == 1


def test_a_question_does_without_a_word_and_says_so_but_keywords_do_not(tt):
    asked = tt.search("is kubernetes any good for lunch", in_="comments")
    assert asked.total == 3
    assert "'lunch'" in asked.notices[0]
    assert tt.search("kubernetes lunch", in_="comments").total == 0


@pytest.mark.parametrize("sort", ["relevance", "date", "popularity"])
@pytest.mark.parametrize("group", ["none", "thread"])
def test_pages_hold_every_match_or_thread_once(tt, sort, group, monkeypatch):
    monkeypatch.setattr("techtrends.index.comment_pages._RANKED", 200)
    asked = {"in_": "comments", "sort": sort, "group": group, "limit": 70}
    reply = tt.search("zig", **asked)
    found = list(reply.results)
    while reply.next:
        reply = tt.search("zig", cursor=reply.next, **asked)
        found += reply.results
    if group == "thread":
        assert len({each.thread for each in found}) == len(found)
        assert sum(each.thread_matches for each in found) == reply.total
        assert all(len(each.others) == min(each.thread_matches - 1, 2) for each in found)
    else:
        assert len({each.id for each in found}) == len(found) == reply.total
    if sort == "popularity":
        assert found[0].title == "Zig 1.0"
    if sort == "date":
        assert [each.time for each in found] == sorted((each.time for each in found), reverse=True)


def test_one_thread_can_be_searched(tt):
    giant = tt.document("hackernews:1").id
    assert tt.search("zig", in_="comments", post=giant).total == 150
    with pytest.raises(techtrends.NotFound):
        tt.search("zig", in_="comments", post=10**6)


@pytest.mark.parametrize("interval", ["week", "month", "quarter"])
def test_a_point_opens_to_exactly_its_comments(tt, interval):
    chart = tt.trends("zig", in_="comments", interval=interval, from_="2024-02-10", to="2024-11-20")
    for point in chart.series[0].points:
        days = {"from_": max(point.start, chart.from_), "to": min(point.end, chart.to)}
        asked = {"in_": "comments", "match": "exact", "limit": 1, "facets": False, **days}
        assert tt.search("zig", **asked).total == point.count
        assert tt.search("-nothing", **asked).total == point.total


def test_a_month_with_posts_and_no_comments_is_a_gap(tt):
    june = tt.trends("zig", in_="comments").series[0].points[5]
    assert (june.total, june.share, june.coverage) == (0, None, 0)
    assert tt.trends("zig").series[0].points[5].coverage == 1


def test_one_long_thread_is_named_but_is_no_spike_and_news_in_many_threads_is(tt):
    series = tt.trends("zig", in_="comments").series[0]
    [spike], [peak] = series.spikes, series.long_threads
    assert (spike.start.month, len(spike.threads)) == (10, 5)
    assert spike.post.id == spike.threads[0].post
    assert (peak.start.month, peak.threads[0].title, peak.threads[0].count) == (3, "Zig 1.0", 150)
    assert series.points[2].low < series.points[1].high
    assert series.growth.low < 0 < series.growth.high


def test_growth_is_the_same_at_every_interval(tt):
    asked = {"in_": "comments", "from_": "2024-01-10"}
    found = [tt.trends("zig", interval=each, **asked) for each in ("day", "month", "year")]
    assert found[0].series[0].growth == found[1].series[0].growth == found[2].series[0].growth


def test_few_titles_point_to_the_comments(tt):
    total = tt.search("zig", in_="comments", match="exact").total
    assert tt.search("zig").in_comments == tt.trends("zig").series[0].in_comments == total
    assert tt.search("thread").in_comments is None
    assert tt.search("title:zig").in_comments is None


def test_a_rising_term_needs_several_threads_and_authors_and_opens_to_its_comments(tt):
    october = {"in_": "comments", "from_": "2024-10-01", "to": "2024-10-31"}
    found = tt.topics(**october)
    [term] = found.results
    assert (term.term, term.count, term.links) == ("Quokka Cloud", 93, 93)
    assert tt.search(term.query, match="exact", **october).total == term.count
    assert len(term.sparkline) == len(found.buckets)
    assert found.total == tt.search("-nothing", **october).total
    popular = [each.term for each in tt.topics(kind="popular", **october).results]
    assert popular[0] == "Zig"
    assert not {"lunch", "Wombat"} & {*popular}


def test_a_list_says_so_if_only_the_query_rose(tt):
    asked = {"in_": "comments", "from_": "2024-10-01", "to": "2024-10-31"}
    found = tt.topics(query="zig OR quokka OR cloud", **asked)
    assert (found.results, found.note) == ([], "Only the query's own words stand out.")


def test_nothing_rises_in_a_month_whose_only_news_is_one_long_thread(tt):
    found = tt.topics(in_="comments", from_="2024-03-01", to="2024-03-31")
    assert (found.results, found.baseline["to"].month) == ([], 2)


@pytest.mark.parametrize(
    "dates", [("2024-01-01", "2024-12-31"), ("2024-01-01",) * 2, ("2024-06-02", "2024-06-20")]
)
def test_a_window_with_nothing_to_compare_says_so(tt, dates):
    assert tt.topics(in_="comments", from_=dates[0], to=dates[1]).note


def test_feeds_and_spreadsheets_hold_comments_as_text(client):
    reply = client.get("/search?query=k8s&in=comments&match=exact&format=csv")
    [row] = csv.DictReader(io.StringIO(reply.text))
    assert (row["kind"], row["snippet"]) == ("comment", "'=1+1 <b>k8s</b> leaves me cold")
    assert reply.headers["X-Total-Count"] == "1"
    assert "comments.csv" in reply.headers["Content-Disposition"]
    feed = ElementTree.fromstring(client.get("/search?query=k8s&in=comments&format=atom").data)
    [entry] = feed.findall(f"{ATOM}entry")
    assert entry.findtext(f"{ATOM}id") == "urn:techtrends:comment:hackernews:503"
    assert entry.findtext(f"{ATOM}summary") == "=1+1 <b>k8s</b> leaves me cold"


def test_a_data_frame_has_a_row_for_each_comment(tt):
    frame = tt.search("kubernetes", in_="comments").to_pandas()
    assert (len(frame), frame["post"].isna().sum()) == (3, 1)


def test_the_commands_say_comments(workspace, cli, monkeypatch):
    monkeypatch.setenv("TECHTRENDS_DATA", str(workspace.settings.data))
    assert "ann on: Leaving the cloud" in cli("search", "kubernetes", "--in", "comments").output
    chart = cli("trends", "zig", "--in", "comments").output
    assert "per 1,000 comments" in chart
    assert "Peak of few threads in 2024-03-01: Zig 1.0 (150)" in chart


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("/search?query=a&in=comments&min_votes=0", "min_votes"),
        ("/search?query=a&in=comments&min=0.5", "min"),
        ("/search?query=a&in=comments&group=story", "group"),
        ("/search?query=a&group=thread", "group"),
        ("/search?query=a&post=1", "post"),
        ("/search?id=1&in=comments", "id"),
        ("/trends?query=a&in=comments&match=meaning", "match"),
        ("/topics?in=comments&has_text=true", "has_text"),
        ("/stories?in=comments", "in"),
    ],
)
def test_what_comments_do_not_have_is_refused(client, address, named):
    reply = client.get(address)
    assert reply.status_code == 400
    assert f"'{named}'" in reply.json["message"]


def test_without_comments_every_question_says_so(tmp_path):
    publish(Workspace.open(tmp_path / "data"), post("Zig"))
    with techtrends.open() as tt:
        assert "no comments" in tt.search("zig", in_="comments").notices[0]
        assert "no comments" in tt.trends("zig", in_="comments", interpret=True).notices[0]
        assert "no comments" in tt.topics(in_="comments").note


def test_comments_without_any_post_can_be_searched_and_charted(data, cli):
    workspace = Workspace.open(data)
    save(workspace.db, said("Café ASP.NET, C++ and 東京!", 7, "2024-01-01T10:00"))
    publish(workspace)
    with techtrends.open() as tt:
        [found] = tt.search("café .net c++ 東京", in_="comments").results
        marked = [found.snippet[start:end] for start, end in found.highlights]
        assert marked == ["Café", ".NET", "C++", "東京"]
        assert tt.trends("c++", in_="comments").series[0].points[0].count == 1
    assert "1 of 1 comments" in cli("search", "c++", "--in", "comments").output


def test_a_comment_that_was_deleted_since_the_last_update_is_not_shown(data):
    workspace, gone = Workspace.open(data), said("Zig", 7, "2024-01-01T10:00")
    save(workspace.db, gone, said("Zig too", 7, "2024-01-01T09:00"))
    publish(workspace, post("Zig", id=7))
    save(workspace.db, gone._replace(state="deleted", text="", author=None))
    with techtrends.open() as tt:
        for sort in ("relevance", "date", "popularity"):
            for group in ("none", "thread"):
                found = tt.search("zig", in_="comments", sort=sort, group=group).results
                assert [each.snippet for each in found] == ["Zig too"]
