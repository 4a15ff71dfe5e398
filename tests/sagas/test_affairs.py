from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from techtrends.analysis.sagas.affairs import sagas
from techtrends.analysis.sagas.citations import often_cited
from techtrends.analysis.sagas.heading import heading
from techtrends.analysis.sagas.uses import Headline
from tests.sagas.support import COLLAPSE, collapse, dated, everyday, gibberish

FEED = everyday(each_day=60)


def found(*observations, feed=FEED):
    """The titles of each saga, where every post is a story."""
    posts = sorted([*feed, *observations], key=lambda post: post.time)
    headlines = [
        Headline(post.time, story, post.title, post.url.split("/")[2])
        for story, post in enumerate(posts)
    ]
    return sorted(sorted(posts[story].title for story in saga) for saga in sagas(headlines))


def titles(*groups):
    return sorted(sorted(post.title for post in group) for group in groups)


def always_in_the_news(name, days=range(45)):
    return [dated(f"{gibberish(f'a{day}', 2)} at {name}", day, 9) for day in days]


def test_a_burst_of_a_rare_name_is_a_saga():
    assert found(*collapse()) == titles(collapse())


def test_two_affairs_of_one_name_weeks_apart_are_two_sagas():
    assert len(found(*collapse(20), *collapse(40))) == 2


@pytest.mark.parametrize("first_day", [0, 10])
def test_a_firm_that_is_always_in_the_news_is_none(first_day):
    feed = [post for post in FEED if post.time >= dated("", first_day).time]
    assert found(*always_in_the_news("Quillbank", range(first_day, 45)), feed=feed) == []


def test_nor_is_one_that_a_thin_feed_always_mentions():
    busy = [dated(f"{gibberish(n, 2)} at Quillbank", 40 + n, 15) for n in range(12)]
    steady = always_in_the_news("Quillbank", range(0, 60, 2))
    assert found(*steady, *busy, feed=everyday(range(60), each_day=3)) == []


def test_such_a_firms_one_bad_week_is_a_saga():
    week = [dated(f"{gibberish(n, 2)} after Quillbank outage", 40, 2 * n) for n in range(24)]
    [saga] = found(*always_in_the_news("Quillbank"), *week)
    assert {post.title for post in week} <= set(saga)
    assert len(saga) <= len(week) + 4


def test_a_name_that_comes_up_a_few_times_by_chance_is_none():
    assert found(*(dated(f"{gibberish(n, 2)} in Zorblang", 40, 9 * n) for n in range(5))) == []


@pytest.mark.parametrize("title", ["{words} with FFmpeg", "Zorblang, day {number}: {words}"])
def test_a_fashion_for_a_subject_or_a_numbered_series_is_none(title):
    run = [dated(title.format(words=gibberish(n, 2), number=n), 40, 3 * n) for n in range(1, 12)]
    assert found(*run) == []


def test_the_words_of_a_familiar_name_do_not_tie_its_busy_week():
    week = [dated(f"{gibberish(n, 2)} at Harbour Tribunal", 40, 5 * n) for n in range(12)]
    assert found(*always_in_the_news("Harbour Tribunal", range(0, 38, 3)), *week) == []


def test_another_name_of_the_affair_joins_with_its_own_stories():
    chief = [
        dated("Quillbank chief Okonkwo sold shares", 41),
        dated("Okonkwo of Quillbank had lobbied for looser rules", 41, 6),
        dated("Senate summons Okonkwo", 42),
        dated("Where is Okonkwo now?", 42, 8),
    ]
    assert found(*collapse(), *chief) == titles(collapse() + chief)


def test_the_first_word_of_a_name_brings_no_other_story():
    chips = [dated(f"{gibberish(n, 3)} runs on Apple Silicon", 41, n) for n in (1, 9)]
    posts = collapse(name="Silicon Quillbank")
    assert found(*posts, *chips) == titles(posts)


def test_a_series_on_one_site_is_none():
    series = [dated(title, 40, at, url=f"https://blog.example/{at}") for at, title in COLLAPSE]
    assert found(*series) == []


def test_a_holiday_is_none():
    assert found(*collapse(name="Christmas")) == []


def test_models_of_one_family_stay_apart():
    five = [dated(f"{gibberish(n, 2)} with Lumo-5", 40, 4 * n) for n in range(12)]
    mini = [dated(f"{gibberish(-n, 2)} with Lumo-mini", 39, 5 * n) for n in range(1, 10)]
    assert found(*five, *mini) == titles(five, mini)


@pytest.mark.parametrize("seed", range(20))
def test_any_titles_give_sagas_that_share_no_story(seed):
    random = Random(seed)
    words = ["Quillbank", "Zorb", "5", "the", "May", "東京", "", "v1.2", "run", "–"]
    headlines = sorted(
        Headline(
            random.randrange(10 ** random.randrange(1, 8)),
            random.randrange(40),
            " ".join(random.choices(words[: random.randrange(1, 11)], k=random.randrange(4))),
            str(random.randrange(9)),
        )
        for _ in range(random.randrange(60))
    )
    stories = [story for saga in sagas(headlines) for story in saga]
    assert len(stories) == len(set(stories))


def test_titles_without_words_give_none():
    assert sagas([Headline(time, time, "the", None) for time in range(5)]) == []


def test_an_address_counts_once_for_each_story_and_without_its_punctuation():
    texts = [
        (1, "See https://a.example/x. Also (https://b.example/y)"),
        (1, "Again: https://b.example/y"),
        (2, "As https://a.example/x, says"),
    ]
    assert often_cited(texts) == ["https://a.example/x"]


def test_a_saga_is_headed_by_a_leading_report_that_names_it():
    unnamed = [
        dated("A lender fails, and depositors queue", 40, 19, url=f"https://{n}.example")
        for n in "abc"
    ]
    posts = [SimpleNamespace(title=p.title, time=p.time, site=p.url) for p in unnamed + collapse()]
    stories = np.array([1, 1, 1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10])
    best = heading(posts, stories, np.full(len(posts), np.nan))
    assert stories[best] == 4


def headline_of(*turns):
    """Each turn is a story of one post: its title, day and popularity."""
    posts = [
        SimpleNamespace(title=title, time=dated(title, day).time, site="news.example")
        for title, day, _ in turns
    ]
    popularity = np.array([each for *_, each in turns])
    return posts[heading(posts, np.arange(len(posts)), popularity)].title


def test_a_saga_is_headed_by_what_began_it_and_not_by_a_rumour_or_a_later_hit():
    assert (
        headline_of(
            ("Rumour of a model named Quillmind", 30, 0.3),
            ("Acme releases Quillmind", 40, 0.95),
            ("Notes on Quillmind", 41, 0.7),
            ("Benchmarks of Quillmind", 42, 0.8),
            ("Running Quillmind on a toaster", 47, 0.99),
        )
        == "Acme releases Quillmind"
    )


def test_a_later_turn_heads_a_saga_that_little_came_before():
    assert (
        headline_of(
            ("Shares of Quillbank slide", 39, 0.5),
            ("Regulators seize Quillbank", 40, 0.99),
            ("Lessons from Quillbank", 41, 0.7),
        )
        == "Regulators seize Quillbank"
    )
