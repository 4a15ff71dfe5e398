"""A story's headline, its attention and its sums."""

from typing import NamedTuple

import numpy as np
import pytest

from techtrends.analysis.stories.headlines import best_report
from techtrends.analysis.stories.ranking import attention, combined_popularity
from tests.support import post, publish

UNKNOWN = np.nan


class Titled(NamedTuple):
    title: str
    hour: float = 0
    site: str | None = "wire.example"
    popularity: float = UNKNOWN

    @property
    def time(self):
        return int(self.hour * 3600)


def headline(*posts):
    return posts[best_report(posts, np.array([post.popularity for post in posts]))].title


def test_the_headline_says_what_the_others_say():
    titles = ["Big news", "Is Lumenware buying Quillbase?", "Lumenware buys Quillbase", "Quillbase"]
    assert headline(*map(Titled, titles)) == "Lumenware buys Quillbase"


def test_a_file_or_an_attempt_gives_way_to_a_page_that_reports_the_outcome():
    outcome = Titled("Lumenware buys Quillbase", 2)
    for first in ("Lumenware buys Quillbase [pdf]", "Lumenware buys Quillbase, or tries to"):
        assert headline(Titled(first), outcome) == outcome.title


def test_a_report_heads_a_story_and_not_a_side_article_with_all_its_words():
    assert (
        headline(
            Titled("The Lumenware Board Members Who Fired CEO Dana Ortiz", 8),
            Titled("Why Lumenware's board fired its CEO Dana Ortiz", 1),
            Titled("Dana Ortiz to depart as CEO", 0.2),
            Titled("Lumenware's board fires Dana Ortiz", 0.5, "lumenware.example"),
            Titled("Dana Ortiz sacked"),
        )
        == "Lumenware's board fires Dana Ortiz"
    )


def test_a_launch_is_not_headed_by_a_critics_later_essay():
    essay = "Lumenware's Meridian: The Browser That Hates the Web"
    assert (
        headline(
            Titled(essay, 88, "critic.example", 0.99),
            Titled(essay, 28, "critic.example"),
            Titled("Lumenware Meridian", 0, "lumenware.example", 0.98),
            Titled("Launching our new browser, Lumenware Meridian", 0.1, popularity=0.1),
        )
        == "Lumenware Meridian"
    )


def test_what_was_pasted_along_with_a_title_counts_against_it():
    title = "Worldwide Paywick outage affects airlines and banks"
    assert title == headline(
        Titled(f"74935 viewing {title}", popularity=0.6), Titled(title, popularity=0.5)
    )


def test_titles_without_words_have_a_headline_too():
    assert headline(Titled("???"), Titled("!!!")) == "???"


def test_combined_popularity_adds_up_as_votes_would():
    groups = np.array([0, 1, 1, 1, 2, 2, 3])
    top, ignored, twice, once = combined_popularity(
        groups, np.array([0.95, *[0.35] * 3, *[0.6] * 3])
    )
    assert top == pytest.approx(0.95)
    assert ignored < top and once < twice < 1


def test_news_posted_many_times_leads_where_its_votes_are_unknown():
    groups = np.array([0] * 6 + [1, 2, 3])
    news, best_of_the_day, lone, median = attention(
        groups, np.array([UNKNOWN] * 6 + [0.995, UNKNOWN, 0.5])
    )
    assert news > best_of_the_day > lone == pytest.approx(median)


def test_the_headline_is_from_the_window_and_a_partial_sum_says_so(workspace, client):
    link = "https://a.example/deal"
    publish(
        workspace,
        post("Lumenware buys Quillbase", "2024-03-10T12:00", url=link, votes=500, comments=2),
        post("Quillbase is sold", "2024-03-15T12:00", url=link),
        post("Octopus dreams", "2024-02-01T12:00", comments=4),
    )

    def listed(window):
        [story] = client.get(f"/stories?{window}").json["results"]
        return story["title"], story["comments"], story["comments_partial"]

    assert listed("from=2024-03-01") == ("Lumenware buys Quillbase", 2, True)
    assert listed("from=2024-03-15") == ("Quillbase is sold", 2, True)
    assert listed("to=2024-02-02") == ("Octopus dreams", 4, False)
