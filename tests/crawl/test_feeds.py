import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from techtrends.crawler.feeds import subscriptions
from techtrends.crawler.feeds.dates import parse_date
from techtrends.crawler.feeds.entries import FeedEntry, parse_document
from techtrends.crawler.feeds.identity import identify
from techtrends.crawler.http import HttpReply
from techtrends.formats.opml import read_opml, write_opml
from techtrends.settings.crawl import FeedsSettings
from tests.crawl.support import entries_of
from tests.standins.feeds import item, rss
from tests.standins.web import Response, redirect
from tests.support import at


def test_relative_links_carry_no_secret_of_a_private_feed():
    body = rss(item(link="/post", comments="#talk")).body
    private = "https://me:secret@a.example/feed?token=secret"
    [entry] = parse_document(HttpReply(private, 200, {}, body)).entries
    assert (entry.link, entry.discussion) == (
        "https://a.example/post",
        "https://a.example/feed#talk",
    )


def test_the_three_formats_read_alike():
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>7</id><link href="/p"/>
        <title type="html">Caf&amp;eacute; &lt;em&gt;news&lt;/em&gt;</title>
        <updated>2025-01-01T00:00:00Z</updated><published>2024-01-01T00:30:00+02:00</published>
        <content type="html">&lt;p&gt;Text&lt;script&gt;x()&lt;/script&gt;</content>
        </entry></feed>"""
    fields = {"id": 7, "url": "/p", "title": "Café news", "content_html": "<p>Text</p>"}
    json_feed = {"items": [{**fields, "date_published": "2024-01-01T00:30:00+02:00"}, None]}
    date = "Mon, 1 Jan 2024 00:30:00 +0200"
    expected = [FeedEntry("7", "https://a.example/p", "Café news", at("2023-12-31T22:30"), "Text")]
    assert entries_of(atom.encode()) == expected
    assert entries_of(json.dumps(json_feed).encode("utf-8-sig")) == expected
    rss_item = item("Café news", link="/p", guid="7", pubDate=date, description="<p>Text")
    assert entries_of(rss(rss_item).body) == expected


@pytest.mark.parametrize("title", ["Using <head> well", "Vec<T> & a < b", "<b> & &lt;"])
def test_a_title_about_tags_keeps_them(title):
    [entry] = entries_of(rss(item(title)).body)
    assert entry.title == title.replace("&lt;", "<")


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("Fri, 29 Jun 2018 17:51:35 +0000", "2018-06-29T17:51:35"),
        ("Fri, 29 Jun 2018 10:51:35 PDT", "2018-06-29T17:51:35"),
        ("ven., 29 Jun 2018 19:51:35 GMT+0200", "2018-06-29T17:51:35"),
        ("2018-06-29 17:51:35", "2018-06-29T17:51:35"),
        ("2020/1/10 14:33:00", "2020-01-10T14:33"),
        ("June 29, 2018", "2018-06-29"),
        ("Thu, 01 Jan 1970 00:00:00 GMT", None),
        ("Tuesday", None),
        ("Lundi, 24 Février, 2020 - 15:42", "2020-02-24T15:42"),
        ("Di, 13 Okt 2020 10:00:00 +0200", "2020-10-13T08:00"),
        ("mar, 13 dic 2020 10:00:00 GMT", "2020-12-13T10:00"),
        ("Вт, 13 окт 2020 10:00:00 +0300", "2020-10-13T07:00"),
        ("2020年3月5日 10:00", "2020-03-05T10:00"),
        ("05.10.2020 10:00", "2020-10-05T10:00"),
        ("Tue Oct 13 2020 10:00:00 GMT+0200 (Central European Summer Time)", "2020-10-13T08:00"),
        ("2020-10-13T10:00:00+02:00[Europe/Berlin]", "2020-10-13T08:00"),
        ("Tue, 13 Oct 2020 24:15:00 GMT", "2020-10-13"),
        ("1602576000", "2020-10-13T08:00"),
        ("13 Okt", None),
        ("gestern", None),
    ],
)
@pytest.mark.parametrize("zone", ["Europe/Helsinki", "UTC0"])
def test_dates_are_utc_in_any_server_zone(monkeypatch, zone, spelling, expected):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        parsed = parse_date(spelling)
    time.tzset()
    assert parsed == (expected and at(expected))


@settings(deadline=None)
@given(st.text("0123456789-+:/., TZGMJun", max_size=30))
def test_no_date_is_an_error(spelling):
    assert isinstance(parse_date(spelling), int | None)


def test_moving_to_https_replays_nothing(read):
    read(rss(item(guid="http://a.example/?p=1")))
    assert len(read(rss(item(guid="https://a.example/?p=1")))) == 1


def test_missing_and_future_dates_become_the_first_sighting(read, later):
    feed = rss(item("A"), item("B", pubDate="1 Jan 2999"), item("C", pubDate="1 Jan 0001"))
    first = read(feed)
    later(3600)
    assert [post.time for post in read(feed)] == [post.first_seen for post in first]


def test_an_edit_changes_the_post_but_not_its_date(read):
    read(rss(item("Tpyo", link="http://a.example/1", pubDate="1 May 2024")))
    [post] = read(rss(item("Typo", link="https://a.example/1", pubDate="9 May 2024")))
    assert (post.title, post.time) == ("Typo", at("2024-05-01"))


def test_a_note_without_a_title_is_kept(read):
    [post] = read(rss(item(None, description="<p>Just a thought.</p>", guid="n1")))
    assert (post.title, post.url) == ("Just a thought.", None)


def entry(guid, link, title, date):
    return FeedEntry(guid, link and f"https://a.example/{link}", title, date)


@pytest.mark.parametrize(
    ("before", "after", "posts"),
    [
        ([("g1", "a", "A", 1)], [("g2", "a", "A", 2)], 1),
        ([("g", "a", "A", 1)], [("g", "b", "B", 1)], 1),
        ([("g", "a", "A", 1)], [("g", "b", "B", 2)], 2),
        ([("g", "a", "A", None)], [("g", "b", "B", None)], 2),
        ([(None, "a", "A", 1)], [(None, "a?utm_source=rss", "A", 1)], 1),
        ([("g", "a", "A", 1), ("g", "b", "B", 1)], [("g", "b", "B", 1), ("g", "c", "C", 1)], 3),
        ([(None, "", "A", 1), (None, "", "B", 1)], [(None, "", "B", 1), (None, "", "C", 1)], 3),
        ([("1", "a", "W", 1), ("2", "a", "W", 2)], [("2", "a", "W", 2), ("3", "a", "W", 3)], 3),
        ([("1", "a", "A", 1)], [("1", "b", "B", 2), ("2", "a", "A", 1)], 2),
        ([("1", "a#1", "A", 1)], [("2", "a#2", "B", 1)], 2),
        ([("g", "a", "A", 1)] * 2, [("g", "a", "A", 1)], 1),
    ],
    ids=[
        "new id and date each time",
        "title and address edited",
        "id reused",
        "id reused, no dates",
        "tracking added",
        "one id for all",
        "titles only",
        "one address and title for all",
        "ids are positions",
        "notes on one page",
        "listed twice",
    ],
)
def test_no_entry_is_lost_or_doubled(before, after, posts):
    first, traces = identify([entry(*fields) for fields in before], [], "a.example")
    second, _ = identify([entry(*fields) for fields in after], traces, "a.example")
    assert len(first | second) == posts


def test_an_entry_without_an_id_is_known_when_its_link_is_spelt_anew():
    first, traces = identify([entry(None, "a?campaign=feed", "A", 1)], [], "a.example")
    assert identify([entry(None, "a", "A", 1)], traces, "a.example")[0].keys() == first.keys()


_FIELD = st.sampled_from([None, "a", "b"])


@given(
    st.lists(st.lists(st.builds(entry, _FIELD, _FIELD, st.sampled_from("AB"), st.integers(0, 2))))
)
def test_rereading_in_any_order_gives_the_same_posts(documents):
    traces = []
    for entries in documents:
        found, traces = identify(entries, traces, "a.example")
        assert set(found.values()) == set(entries)
        assert identify(entries[::-1], traces, "a.example")[0] == found


def test_validators_are_echoed_and_renewed(read, blog):
    modified = "Wed, 01 May 2024 00:00:00 GMT"
    read(rss(item(), ETag='"a"'))
    read(rss(item(), **{"ETag": '"b"', "Last-Modified": modified}))
    read(Response(status=304))
    assert len(read(Response(status=304))) == 1
    sent = [request.headers["If-None-Match"] for request in blog.requests]
    assert sent == [None, '"a"', '"b"', '"b"']
    assert blog.requests[-1].headers["If-Modified-Since"] == modified


def test_a_feed_is_discovered_from_its_site(read, blog):
    blog.pages["/rss.xml"] = rss(item())
    page = '<html><link rel="alternate" type="application/rss+xml" href="rss.xml"></html>'
    assert len(read(page)) == len(read(page)) == 1
    assert blog.paths == ["/feed", "/rss.xml", "/rss.xml"]


def test_trust_does_not_follow_a_redirect_to_another_host(read, site, health):
    other = site({"/": rss(item())})
    assert read(redirect(other.url.replace("127.0.0.1", "localhost")), status=1) == []
    assert other.requests == [] and "not a public address" in health("feeds").last_error


def test_an_outage_is_a_gap_only_if_the_feed_rolled_over(read, periods, later):
    read(rss(item("A")))
    later(86400)
    read(Response("", 500), status=1)
    later(86400)
    read(rss(item("A"), item("B")))
    assert len(periods("feeds")) == 1
    later(86400)
    read(rss(item("C")))
    assert len(periods("feeds")) == 2


def test_subscriptions_are_imported_added_removed_and_exported(cli, blog, tmp_path, stored):
    blog.pages |= {name: rss(item(name)) for name in ("/feed", "/a", "/b", "/c")}
    blog.pages["/"] = '<link rel="alternate" type="application/atom+xml" href="/c">'
    listing = tmp_path / "feeds.opml"
    listing.write_text(
        f'<opml><body><outline text="R&D"><outline text="Q&A" xmlUrl="{blog.url}/a?x=1&y=2"/>'
        f'<outline XMLURL="{blog.url}/b"/>\n<outline xmlUrl="mailto:x"/></outline></body></opml>',
        encoding="utf-16",
    )
    assert "line 2" in cli("feeds", "import", listing, status=1).output
    cli("feeds", "add", blog.url)
    cli("feeds", "remove", f"{blog.url}/b")
    exported, _ = read_opml(cli("feeds", "export").stdout_bytes)
    assert exported[f"{blog.url}/a?x=1&y=2"] == "Q&A" and len(exported) == 3
    cli("crawl", "--once")
    assert {post.title for post in stored("feeds").values()} == {"/feed", "/a", "/c"}
    assert cli("feeds", "list").stdout.count("  read 2") == 3
    assert "not an OPML file" in cli("feeds", "import", "-", input="a,b", status=1).output


def test_opml_with_markup_in_an_attribute_loses_no_feed():
    listing = b"""<opml><!-- <outline xmlUrl="https://off.example/"/> -->
        <outline text="A" description="By <a href="/x">us</a>" xmlUrl='feed://a.example/?a&copy=1'/>
    """
    assert read_opml(listing) == ({"http://a.example/?a&copy=1": "A"}, [])


def test_the_starter_list_holds_until_urls_replace_it(db):
    with db.write() as c:
        starter = list(subscriptions.subscribed(c, FeedsSettings()))
        subscriptions.remove(c, FeedsSettings(), starter[0])
        assert list(subscriptions.subscribed(c, FeedsSettings())) == starter[1:] != []
        assert subscriptions.subscribed(c, FeedsSettings(urls=[])) == {}


@given(st.dictionaries(st.text("ab&=;é", max_size=8), st.text("aé<>&\"';#", min_size=1)))
def test_opml_round_trips(titles):
    feeds = {f"https://a.example/?{query}": title for query, title in titles.items()}
    assert read_opml(write_opml(feeds)) == (feeds, [])
