"""Windows with more posts than are sampled."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.terms import corpus as corpus_module
from techtrends.analysis.terms import popular, study
from techtrends.analysis.terms.report import Window
from techtrends.analysis.terms.rising import rising_terms
from techtrends.times import DAY
from tests.topics.corpus import Post, corpus_of, stream

BEFORE, INSIDE = range(1000, 1180), range(1180, 1210)
WINDOW = Window(INSIDE.start * DAY, INSIDE.stop * DAY)
POSTS = (
    stream(BEFORE, 20)
    + stream(INSIDE, 100)
    + stream(INSIDE, 20, "{} at Blue Harbor Bank")
    + stream(INSIDE, 10, "{} by Zorb")
    + [Post("Hello from Zorb", 1170)]
)
CORPUS = corpus_of(POSTS)


def rise(corpus):
    return rising_terms(corpus, WINDOW, limit=2, min_links=4, false_discovery_rate=0.1)


def most_used(corpus):
    return popular.popular_terms(corpus, WINDOW, limit=3)


def sample_little(monkeypatch):
    monkeypatch.setattr(study, "_POSTS_SAMPLED", 800)
    monkeypatch.setattr(popular, "_POSTS_SAMPLED", 800)
    monkeypatch.setattr(corpus_module, "_IDS_PER_BATCH", 700)


@pytest.mark.parametrize("find", [rise, most_used])
def test_a_sample_chooses_the_terms_and_every_post_is_counted(find, monkeypatch):
    def figures(report):
        terms = [(t.term, t.count, t.links, t.share, t.sparkline) for t in report.terms]
        return report.total, report.buckets, terms

    whole = find(CORPUS)
    sample_little(monkeypatch)
    sizes = []
    sampled = find(replace(CORPUS, titles=lambda ids: sizes.append(len(ids)) or CORPUS.titles(ids)))
    assert len(whole.terms) >= 2
    assert figures(sampled) == figures(whole)
    assert max(sizes) <= 800


def test_a_term_whose_past_the_sample_missed_is_not_called_new(monkeypatch):
    sample_little(monkeypatch)
    found = {term.term: term for term in rise(CORPUS).terms}
    assert found["Blue Harbor Bank"].ratio is None
    assert found["Zorb"].expected == pytest.approx(3900 / 3601)


def test_any_set_of_posts_can_be_studied():
    among = np.flatnonzero(["Harbor" not in post.title for post in POSTS])
    report = rise(replace(CORPUS, among=among))
    assert (report.total, [(term.term, term.count) for term in report.terms]) == (
        3300,
        [("Zorb", 300)],
    )


@pytest.mark.parametrize("link", range(1, 6))
def test_a_sample_is_bounded_and_not_empty_though_all_posts_share_a_link(link):
    corpus = corpus_of([Post("spam", 0, link=link)] * 100)
    assert len(corpus.sample(np.ones(100, bool), 30)) == 30


def test_drawing_a_sample_takes_less_memory_than_a_list_of_the_ids():
    size = 2_000_000
    corpus = replace(CORPUS, among=np.arange(size), link=np.zeros(size, np.int32))
    everything = np.ones(size, bool)
    tracemalloc.start()
    drawn = corpus.sample(everything, 10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * size
    assert np.histogram(drawn, 10, (0, size))[0] == pytest.approx(1000, rel=0.1)


WORDS = ["ab", "cd", "ef", "gh"]
PHRASES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5)


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=7)),
    st.lists(st.lists(PHRASES, min_size=1, max_size=3), max_size=4),
)
def test_holders_are_exactly_the_posts_with_one_of_the_phrases(titles, things):
    posts = [Post(" ".join(words), 0) for words in [WORDS, *titles]]
    corpus = corpus_of(posts)
    numbered = [[corpus.vocabulary.find(words) for words in thing] for thing in things]
    assert [sorted(ids) for ids in corpus.holders(corpus.among >= 0, numbered)] == [
        [at for at, post in enumerate(posts) if any(" ".join(one) in post.title for one in thing)]
        for thing in things
    ]
