"""An entry's text, address and date, and finding a site's feed."""

import json

import pytest

from techtrends.formats import fields
from techtrends.times import DAY
from tests.crawl.support import entries_of
from tests.standins.feeds import item, rss
from tests.standins.web import Response, as_json
from tests.support import at

FULL = "The whole text of it"
MEDIA = f"<media:description>{FULL}</media:description>"
CAPTION = f"<media:description>{FULL}, as photographed</media:description>"


def in_rss(markup):
    return rss(item() + markup).body


def in_atom(markup):
    entry = f"<entry><title>One</title>{markup}</entry>"
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'.encode()


def in_json(**values):
    return json.dumps({"items": [{"title": "One", **values}]}).encode()


@pytest.mark.parametrize(
    "document",
    [
        in_rss(f"<description>{FULL}</description><content:encoded/>"),
        in_rss(f"<content:encoded> </content:encoded><description>{FULL}</description>"),
        in_rss(f"<description>Short</description><content:encoded>{FULL}</content:encoded>"),
        in_rss(item(None, description=FULL, **{"content:encoded": f'<img src="{"x" * 99}">More'})),
        in_rss(f"<media:group>{MEDIA}</media:group>"),
        in_rss(
            f'<description>Hi</description><media:content medium="video">{MEDIA}</media:content>'
        ),
        in_rss(
            f'<media:content url="a">{CAPTION}</media:content><description>{FULL}</description>'
        ),
        in_atom(f'<summary>{FULL}</summary><content src="/text" type="text/html"/>'),
        in_atom(f'<content src="/text"/><summary>{FULL}</summary>'),
        in_atom(f'<content>Short</content><content type="html">&lt;p&gt;{FULL}</content>'),
        in_atom(f'<content type="image/png">{"QUJD" * 20}</content><summary>{FULL}</summary>'),
        in_json(content_text="Short", content_html=f"<p>{FULL}</p>"),
        in_json(content_html="<p></p>", content_text="More", summary=FULL),
    ],
    ids=range(13),
)
def test_the_body_is_the_fullest_own_text(document):
    assert [entry.body for entry in entries_of(document)] == [FULL]


@pytest.mark.parametrize(
    ("document", "link"),
    [
        (in_rss('<guid>abc-123</guid><enclosure url="https://a.example/1.mp3"/>'), None),
        (in_atom('<id>abc-123</id><link rel="enclosure" href="/1.mp3"/>'), None),
        (
            in_rss("<guid>abc-123</guid>").replace(b"<rss", b'<rss xml:base="http://a.example/"'),
            None,
        ),
        (
            in_atom('<id>abc</id><link type="application/pdf" href="/1.pdf"/>'),
            "https://a.example/1.pdf",
        ),
        (
            in_rss('<guid>https://a.example/1</guid><enclosure url="/1.mp3"/>'),
            "https://a.example/1",
        ),
    ],
    ids=range(5),
)
def test_an_id_is_an_address_only_if_it_is_a_whole_one(document, link):
    assert [entry.link for entry in entries_of(document)] == [link]


@pytest.mark.parametrize(
    "bad",
    [
        "<title>Half &#xD83D; a pair &#99999999999;</title>",
        "<title>A & B \x08</title><link>http://[x/</link>",
        item("B", pubDate="99 Jan 2020 99:99 +9999", link="http://a.example:port/"),
    ],
)
def test_one_bad_entry_costs_no_other(read, bad):
    assert len(read(rss(item("First"), bad, item("Last")))) == 3


def test_an_entry_that_breaks_a_parser_is_skipped(monkeypatch):
    monkeypatch.setattr(fields, "html_text", lambda value: value and str(1 / int(value)))
    document = rss(item("A", description="0"), item("B", description="1")).body
    assert [entry.title for entry in entries_of(document)] == ["B"]


def test_unreadable_dates_make_no_spike(read, later):
    old = [item("A", pubDate="10 May 2020"), item("B", pubDate="??"), item("C", pubDate="soon")]
    assert [post.time for post in read(rss(*old))] == [at("2020-05-10") - n * DAY for n in range(3)]
    later(900)
    news = read(rss(item("D", pubDate="??"), *old))[-1]
    assert news.time == news.first_seen


def test_an_undated_archive_makes_no_spike(read):
    posts = read(rss(*(item(f"Essay {n}") for n in range(30))))
    assert len({post.time // DAY for post in posts}) == 30


def test_a_date_that_becomes_readable_replaces_the_guess(read, later):
    read(rss(item(guid="1")))
    for _ in range(2):
        later(900)
        [post] = read(rss(item(guid="1", pubDate="13 Okt 2020")))
        assert post.time == at("2020-10-13")


def link(href, kind="application/rss+xml"):
    return f'<link rel="alternate" type="{kind}" href="{href}">'


@pytest.mark.parametrize(
    "page",
    [
        link("/wp-json/wp/v2/pages/2", "application/json")
        + link("/api/embed", "application/json+oembed")
        + link("/blog/main", "application/json"),
        '<base href="/blog/">' + link("main", "Application/Feed+JSON; charset=utf-8"),
        link("/comments/feed") + link("/missing") + link("/page") + link("/blog/main"),
        '<meta http-equiv="refresh" content="0; url=/blog/main">',
    ],
    ids=range(4),
)
def test_a_site_s_feed_is_found(read, blog, page):
    blog.pages |= {"/blog/main": as_json({"items": [{"title": "Found"}]}), "/page": "<p>No feed"}
    assert [post.title for post in read(page)] == ["Found"]
    assert set(blog.paths) <= {"/feed", "/missing", "/page", "/blog/main"}


def test_adding_a_site_that_names_no_feed_tries_the_usual_places(cli, site):
    web = site({"/": "<p>Hello", "/feed": Response("", 403), "/atom.xml": rss(item())})
    cli("feeds", "add", web.url)
    assert f"{web.url}/atom.xml" in cli("feeds", "list").stdout
