import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from techtrends.preprocess import article
from techtrends.preprocess.extraction import FAILURES, extract, judge
from techtrends.preprocess.markup import fragment_text, parse, slim_html
from tests.pages.samples import PARAGRAPHS, page, prose

URL = "https://harbour.example/news/tides"
ARTICLE = "\n".join(PARAGRAPHS)


def test_the_article_comes_without_menus_comments_or_footer():
    found = extract(page(head='<meta property="og:image" content="../lock.jpg">'), URL)
    assert found.text.removeprefix("Tides on a chip\n") == ARTICLE
    assert (found.title, found.language) == ("Tides on a chip", "en")
    assert found.image == "https://harbour.example/lock.jpg"
    assert found.is_good


@pytest.mark.parametrize(
    "template",
    [
        "{}",
        "<p>{}</p>",
        "<pre>{}</pre>",
        "<title>Tides</title><article><p>{}</p></article>",
        "<table><tr><td><font>{}</font></td></tr></table>",
        '<body style="display:none"><div><p>{}</p></div></body>',
        "<form><div class=has-sidebar><p>{}</p></div></form>",
        '<?xml version="1.0" encoding="koi8-r"?><meta charset="koi8-r"><p>{}&#1;\0</p>',
    ],
)
@pytest.mark.parametrize("text", [PARAGRAPHS[2], prose(1), "Version 2 of the café is out."])
def test_plain_and_odd_pages_keep_their_text(template, text):
    assert extract(template.format(text), URL).text == text


def test_every_paragraph_of_a_long_article_is_kept():
    paragraphs = [prose(seed, 45) for seed in range(40)]
    lines = extract(page([*paragraphs, "That is all."]), URL).text.split("\n")
    assert lines[-41:] == [*paragraphs, "That is all."]


def test_readability_steps_in_where_trafilatura_finds_nothing(monkeypatch):
    monkeypatch.setattr(article.trafilatura, "extract", lambda *_, **__: None)
    assert ARTICLE in extract(page(), URL).text


def test_an_image_that_is_not_on_the_web_is_no_lead_image():
    head = '<meta property="og:image" content="javascript:alert(1)">'
    assert extract(page(head=head), URL).image is None


def test_slim_html_drops_scripts_styles_and_inline_data_but_no_text():
    extra = f'<img src="data:image/png;base64,{"A" * 500}" onload="x()" style="border:0"><svg/>'
    full = page([*PARAGRAPHS, extra], head='<meta charset="latin1">')
    slim = slim_html(full)
    assert not any(part in slim for part in ("track(", "teal", "base64", "onload", "border", "svg"))
    assert extract(slim, URL) == extract(full, URL)


def test_fragments_become_lines_of_text():
    assert fragment_text("Use &lt;head&gt;<p>It&#x27;s <i>fine</i>.") == "Use <head>\nIt's fine."


WALLS = [
    ("blocked", "Just a moment...", "Enable JavaScript and cookies to continue"),
    (
        "blocked",
        "Attention Required! | Cloudflare",
        "Sorry, you have been blocked\nYou are unable to access a.example\nWhy have I been"
        " blocked?\nThis website is using a security service to protect itself from online attacks."
        " The action you just performed triggered the security solution. There are several actions"
        " that could trigger this block including submitting a certain word or phrase.\nYou can"
        " email the site owner to let them know you were blocked. Please include what you were"
        " doing when this page came up.\nCloudflare Ray ID: 8a1b2c",
    ),
    ("blocked", "Access Denied", "You don't have permission to access /news on this server."),
    ("blocked", "403 Forbidden", "403 Forbidden\nnginx"),
    ("error_page", "404 Not Found", "Not Found\nThe requested URL was not found on this server."),
    (
        "error_page",
        "Harbour News",
        "Oops! That page can’t be found.\nIt looks like nothing was found at this location. Maybe"
        " try one of the links below or a search?",
    ),
    (
        "error_page",
        "Error",
        "503 Service Unavailable\nThe server is temporarily unable to service your request due to"
        " maintenance downtime or capacity problems. Please try again later.",
    ),
    (
        "blocked",
        "ERROR: The request could not be satisfied",
        "403 ERROR\nThe request could not be satisfied.\nThere might be too much traffic or a"
        " configuration error.",
    ),
    (
        "error_page",
        "a.example | 522: Connection timed out",
        "Connection timed out\nThe initial connection to the origin web server timed out.",
    ),
    (
        "error_page",
        "Application Error",
        "Application error\nAn error occurred in the application and it could not be served.",
    ),
    (
        "cookie_wall",
        "Settings",
        "Cookies on this site\nTo continue to the article, choose whether to allow cookies.",
    ),
    ("needs_script", "App", "You need to enable JavaScript to run this app."),
    (
        "cookie_wall",
        "Harbour News",
        "We value your privacy\nWe and our 312 partners store and access information on a device."
        " Personal data may be processed for personalised advertising and audience research. By"
        " clicking Accept, you agree to the use of cookies. You can change your choices at any"
        " time.\nAccept all\nReject all",
    ),
    ("login_wall", "Harbour News", "Sign in to continue reading.\nForgot your password?"),
]


@pytest.mark.parametrize(("cause", "title", "text"), WALLS, ids=range(len(WALLS)))
def test_walls_fail_alike_as_html_and_as_text(cause, title, text):
    for found in (extract(page(text.split("\n"), title), URL), judge(text)):
        assert (found.failure, found.text) == (cause, "")


def test_a_joke_under_a_status_is_no_article():
    joke = ["Looks like this one wandered off into the woods somewhere."]
    assert extract(page(joke, "404 Not Found"), URL).failure == "error_page"
    assert extract(page(PARAGRAPHS, "404 Not Found"), URL).failure is None


@pytest.mark.parametrize(
    "text",
    [
        "Version 2 is out today.",
        "We prove that every tide table can be stored in logarithmic space.",
        "on the flow past a flat plate .\n  the boundary layer is found to thicken\nwith speed .",
        'Sites ask visitors to "verify you are human" more often than ever, a study finds.',
        "404 Not Found\nA fifth of the links in old court rulings now lead nowhere, and librarians"
        " have begun to archive each one on the day it is cited.",
        "Access denied: how a typo locked a bank out of its own vault for a weekend.",
        f"We use cookies to improve your experience.\n{ARTICLE}",
        f"Just a moment...\nChecking your browser.\n{ARTICLE}",
    ],
    ids=range(8),
)
def test_short_texts_and_articles_about_walls_are_good(text):
    found = judge(text)
    assert (found.failure, found.text, found.is_good) == (None, text, True)


@pytest.mark.parametrize(
    "text",
    [
        "Home\nProducts\nPricing\nAbout Us\nCareers\nBlog\nContact\nPress Kit\nStatus\nHelp Centre",
        " ".join(str(number * 7919) for number in range(200)),
        "buy now " * 200,
    ],
    ids=["menu", "numbers", "spam"],
)
def test_debris_is_searchable_but_not_good(text):
    found = judge(text)
    assert (found.text, found.is_good) == (text, False)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Die Hafenbehörde hat ihre Gezeitentafeln durch ein kleines Programm ersetzt."),
        ("ja", "港湾局は潮汐表を小さなプログラムに置き換えました。作者は来春に公開する予定です。"),
    ],
)
def test_other_languages_are_named_and_good(language, text):
    found = extract(page([text], title="1"), URL)
    assert (found.language, found.is_good) == (language, True)


def test_a_page_that_never_ends_times_out_in_any_thread(monkeypatch):
    def spin(*_, **__):
        while True:
            threading.Event().wait(0.001)

    monkeypatch.setattr(article.trafilatura, "extract", spin)
    assert extract(page(), URL, seconds=0.05).failure == "timeout"
    with ThreadPoolExecutor() as threads:
        assert threads.submit(extract, page(), URL, 0.05).result().failure == "timeout"


def test_huge_and_deep_pages_fail_or_pass_without_harm():
    assert extract("<b>x</b>" * 200_000, URL).failure == "too_large"
    crowded = "<p " + " ".join(f"a{number}=1" for number in range(1000)) + ">"
    assert len(parse(crowded).find(".//p").attrib) == 200
    assert PARAGRAPHS[0] in extract(f"<p>{PARAGRAPHS[0]}</p>" + "<div>" * 20_000, URL).text


TAGS = [
    "<p>",
    "</p>",
    "<pre>",
    "<a href=x>",
    "<td>",
    "<br>",
    "<select>",
    "<a:b {c=1>",
    "&#0;",
    "<!--",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*TAGS, PARAGRAPHS[0]]) | st.text(max_size=5)).map("".join))
def test_tag_soup_gives_text_or_a_named_failure(html):
    found = extract(slim_html(html), URL)
    assert found.failure in FAILURES.keys() - {"unreadable"} or found.text.strip()
