"""What is joined and what stays apart, through the store and the stage."""

import pytest

from tests.stories.support import FILLER, cluster, groups
from tests.support import post

MERGER = (
    "Lumenware agreed on Monday to buy Quillbase, the maker of a popular database for notes, in a"
    " deal worth 2 billion dollars. Lumenware chief Dana Ortiz called it the largest purchase in"
    " the history of the company. Quillbase will keep its brand and its office in Lisbon, and its"
    " founder joins the board once regulators approve."
)
MERGER_RETOLD = (
    "Lisbon startup Quillbase is being sold. Its notes database goes to Lumenware for about 2"
    " billion dollars, pending approval by regulators, the two firms said. Dana Ortiz, who runs the"
    " buyer, spoke of the largest purchase in the history of the company and promised customers"
    " that prices would stay unchanged next year."
)
LAYOFFS = (
    "{0} will lay off hundreds of employees, the company said on Tuesday, citing slower growth and"
    " rising costs. The cuts at {0} affect engineering, sales and recruiting teams. Workers get"
    " sixteen weeks of severance pay and health coverage, the chief executive wrote in a memo to"
    " staff, adding that hiring stays frozen."
)
BOILERPLATE = (
    "Subscribe to our newsletter for weekly stories about science and culture. Already a member?"
    " Sign in to continue reading unlimited articles. Support independent journalism with a small"
    " monthly donation today. Follow our reporters on social networks and download the mobile app."
    " Copyright belongs to the publisher, and all rights are reserved worldwide."
)


@pytest.fixture(params=["alone", "in a feed"])
def together(request, workspace):
    """Whether posts end in one story, with and without other posts around them."""

    def check(*posts):
        cluster(workspace, *posts, *(FILLER if request.param == "in a feed" else ()))
        found = groups(workspace, *posts)
        assert len(found) in (1, len(posts))
        return len(found) == 1

    return check


def titles(*texts):
    return [post(text, url=f"https://site{number}.example/a") for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    "headlines",
    [
        ("Microsoft acquires GitHub for $7.5B", "Microsoft to Acquire GitHub for $7.5 Billion"),
        ("Microsoft is buying GitHub", "Microsoft Confirms It Will Acquire GitHub"),
        ("Announcing Rust 1.80.0", "Rust 1.80 released", "Rust v1.80 Is Out"),
        ("Lumenware Buys Quillbase For $2B", "Quillbase acquired by Lumenware"),
        ("Earthquake in Chile kills 12 people", "Chile Earthquake Kills 15 People"),
        ("Stripe lays off 14% of staff", "Stripe to lay off 1,100 staff"),
        ("Dropbox lays off 20% of staff", "Dropbox cuts 528 jobs"),
        ("Quillbase is shutting down in May", "Quillbase to discontinue its service"),
    ],
)
def test_one_event_in_other_words_is_one_story(together, headlines):
    assert together(*titles(*headlines))


@pytest.mark.parametrize(
    "headlines",
    [
        ("Announcing Rust 1.80", "Announcing Rust 1.81"),
        ("PostgreSQL 16 Released", "PostgreSQL 17 Released"),
        ("Ask HN: Who is hiring? (May 2024)", "Ask HN: Who is hiring? (June 2024)"),
        ("Ask HN: Who is hiring? (May 2024)", "Ask HN: Who wants to be hired? (May 2024)"),
        ("Google lays off 12,000 employees", "Microsoft lays off 12,000 employees"),
        ("Spotify Lays Off 17% Of Its Workforce", "Twilio Lays Off 17% Of Its Workforce"),
        ("Layoffs at Spotify hit 17% of workforce", "Layoffs at Twilio hit 17% of workforce"),
        ("Show HN: A fast JSON parser in Rust", "Show HN: A fast YAML parser in Rust"),
        ("Writing a tiny Lisp compiler, part one", "Writing a tiny Lisp compiler, part two"),
        ("Apple releases new MacBook Pro", "Apple sued over App Store fees"),
        ("EU fines Meta over data transfers", "EU fines Uber over data transfers"),
        ("Data breach at Okta exposes user records", "Data breach at Dell exposes user records"),
        ("Lumenware acquires Quillbase", "Lumenware acquires Zorblax"),
        ("Dropbox lays off 20% of staff", "Dropbox cuts storage prices"),
        ("Why I love Python", "Why I left Python"),
        ("???", "!!!"),
    ],
)
def test_one_subject_is_not_one_event(together, headlines):
    assert not together(*titles(*headlines))


def test_texts_join_posts_whose_titles_do_not(together):
    assert together(
        post("Lumenware makes its biggest bet", url="https://a.example/1", text=MERGER),
        post("A Lisbon startup finds a buyer", url="https://b.example/1", text=MERGER_RETOLD),
    )


def test_two_firms_layoffs_stay_apart_though_told_in_the_same_words(together):
    assert not together(
        *(
            post(f"{firm} cuts jobs", url=f"https://{firm}.example/", text=LAYOFFS.format(firm))
            for firm in ("Lumenware", "Quillbase")
        )
    )


@pytest.mark.parametrize("count", [2, 4])
def test_a_sites_boilerplate_joins_nothing(together, count):
    subjects = ["Octopus dreams", "Bronze age trade", "Sourdough chemistry", "Glacier sounds"]
    assert not together(
        *(
            post(title, url=f"https://magazine.example/{number}", text=f"{title}. {BOILERPLATE}")
            for number, title in enumerate(subjects[:count])
        )
    )


def test_one_link_is_one_story_whatever_its_titles(together):
    assert together(
        post("A curious bug", "2024-03-15T08:00", url="https://a.example/bug"),
        post(
            "Lost weekend", "2024-03-25T08:00", "lobsters", url="https://a.example/bug?utm_source=x"
        ),
    )


def test_near_copies_are_one_story_whatever_their_titles(together):
    assert together(
        post("Morning briefing", url="https://a.example/1", text=MERGER),
        post("From the wires", url="https://b.example/2", text=f"{MERGER} Reporting by staff."),
    )


@pytest.mark.parametrize("later", ["2024-04-20T12:00", "2027-03-15T12:00"])
def test_a_late_repost_is_its_own_story(together, later):
    assert not together(
        post("Lumenware buys Quillbase", url="https://a.example/1", text=MERGER),
        post("Lumenware buys Quillbase", later, url="https://a.example/1", text=MERGER),
    )


def test_a_link_posted_every_week_makes_no_endless_story(workspace):
    posts = [
        post(
            f"Status {'abcdefghijkl'[month]}{day}",
            f"2024-{month:02}-{day:02}",
            url="https://s.example",
        )
        for month in range(1, 7)
        for day in (1, 11, 21)
    ]
    cluster(workspace, *posts)
    assert max(map(len, groups(workspace, *posts))) == 4


def test_a_bridging_post_does_not_join_two_releases(workspace):
    old, new, vague = titles(
        "Zorblax compiler 1.80 released",
        "Zorblax compiler 1.81 released",
        "Zorblax compiler released",
    )
    cluster(workspace, old, new, vague)
    assert len(groups(workspace, old, new)) == 2
