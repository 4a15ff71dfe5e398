import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramAssocMeasures
from scipy import sparse, stats

from techtrends.analysis.terms.count_test import compare, weigh
from techtrends.analysis.terms.phrases import PossibleTerms, likelihood_ratio
from techtrends.analysis.terms.popular import popular_terms
from techtrends.analysis.terms.report import Window
from techtrends.analysis.terms.rising import rising_terms
from techtrends.preprocess.tokens import tokens
from techtrends.times import DAY
from tests.topics.corpus import Post, corpus_of, stream

BEFORE, MONTH = range(1000, 1180), range(1180, 1210)
WINDOW = Window(MONTH.start * DAY, MONTH.stop * DAY)
STEADY = stream(BEFORE, 15) + stream(MONTH, 15)


def rise(posts, window=WINDOW):
    return rising_terms(corpus_of(posts), window, limit=20, min_links=4, false_discovery_rate=0.1)


def rising(posts):
    return {term.term: term for term in rise(STEADY + posts).terms}


def test_new_terms_rise_in_their_usual_spelling_with_their_pattern():
    found = rising(
        stream(range(1190, 1192), 6, "A flaw in ZorbLib and {}")
        + [Post(f"Zorblib Flaw Number {n} Explained", 1191) for n in range(8)]
        + stream(MONTH, 1, "{} at Blue Harbor Bank")
    )
    assert found.keys() == {"ZorbLib", "Blue Harbor Bank"}
    flaw, bank = found["ZorbLib"], found["Blue Harbor Bank"]
    assert (flaw.count, flaw.expected, flaw.pattern) == (20, 0, "spike")
    assert (bank.count, bank.query, bank.pattern) == (30, '"blue harbor bank"', "sustained")
    assert bank.sparkline == [0] * 30 + [1] * 30


def test_variants_are_one_term_and_a_post_counts_once():
    found = rising(
        stream(MONTH, 1, "{} with QuuxGPT")
        + stream(MONTH[:9], 1, "{} with Quux-GPT")
        + stream(MONTH[:2], 1, "QuuxGPT or Quux GPT: {}")
        + stream(MONTH[:20], 1, "{} Blue Harbor Bank")
        + stream(MONTH[:12], 1, "{} BHB")
        + stream(MONTH[:11], 1, "{} tariffs")
        + stream(MONTH[:3], 1, "{} tariff")
    )
    assert {name: (term.count, term.variants) for name, term in found.items()} == {
        "QuuxGPT": (41, ["Quux-GPT"]),
        "Blue Harbor Bank": (32, ["BHB"]),
        "tariffs": (14, ["tariff"]),
    }


@pytest.mark.parametrize(
    "posts",
    [
        pytest.param([], id="nothing"),
        pytest.param(stream(MONTH, 60), id="five times the volume"),
        pytest.param(stream(MONTH, 9, "Rust {}", population=1), id="a source begins"),
        pytest.param(
            stream(BEFORE[::6], 1, "Rust {}", population=1)
            + stream(MONTH, 9, "Rust {}", population=1),
            id="a source grows",
        ),
        pytest.param(
            stream(BEFORE, 40, "gardens {}", population=1)
            + stream(range(1000, 1210), 2, "Rust {}"),
            id="a source ends",
        ),
        pytest.param(stream(MONTH, 1, "Zorb {}", link=7), id="one link posted again and again"),
        pytest.param(stream(MONTH, 1, "{} in December 2031"), id="the calendar"),
    ],
)
def test_nothing_rises_with(posts):
    report = rise(STEADY + posts)
    assert report.terms == []
    assert "chance" in report.note


def test_a_term_that_always_swings_needs_more_than_a_steady_one():
    posts = stream(MONTH, 3, "{} swinging") + stream(MONTH, 3, "{} level")
    posts += stream(BEFORE, 1, "{} level")
    for start in (1000, 1090):
        posts += stream(range(start, start + 30), 3, "{} swinging")
    assert rising(posts).keys() == {"level"}


def test_without_history_the_window_is_compared_with_itself():
    week = range(1000, 1007)
    posts = stream(week, 60) + stream(week[-2:], 12, "{} by Zorb")
    report = rise(posts, Window(week.start * DAY, week.stop * DAY))
    assert [term.term for term in report.terms] == ["Zorb"]
    assert "last third" in report.note
    one_day = rise(posts[:60], Window(1000 * DAY, 1001 * DAY))
    assert (one_day.terms, one_day.baseline) == ([], None)


def test_without_dispersion_the_test_is_the_exact_binomial_one():
    titles = corpus_of([Post("a", 0)] * 300 + [Post("a", 1)] * 100).titles(np.arange(400))
    holds = np.zeros((1, 400))
    holds[0, :6] = holds[0, -9:] = 1
    evidence = weigh(sparse.csr_array(holds), compare(titles, titles.population, DAY, DAY))
    assert evidence.p_value[0] == pytest.approx(stats.binom.sf(8, 15, 0.25))


def test_popular_terms_are_telling_words_and_set_phrases():
    posts = (
        stream(MONTH, 4, "{} in machine learning")
        + stream(MONTH, 2, "{} on Windows")
        + stream(MONTH, 1, "{} on Kubernetes")
        + stream(MONTH[:20], 1, "{} on k8s")
        + stream(MONTH[:5], 1, "{} by the window")
        + stream(MONTH, 5, "new {} using")
    )
    terms = popular_terms(corpus_of(posts), WINDOW, limit=30).terms
    assert [term.count for term in terms] == sorted((term.count for term in terms), reverse=True)
    named = [(t.term, t.count, t.topic) for t in terms if "un" not in t.term]
    assert named == [
        ("machine learning", 120, "machine-learning"),
        ("Windows", 60, "windows"),
        ("Kubernetes", 50, "kubernetes"),
    ]


@given(st.lists(st.lists(st.sampled_from(["ab", "cd", "ef", "the", "7"]), max_size=7), min_size=1))
def test_candidates_hold_exactly_the_posts_with_their_words(titles):
    posts = [Post(" ".join(words), 0) for words in titles]
    corpus = corpus_of(posts)
    candidates = PossibleTerms(corpus.titles(np.arange(len(posts))), corpus.vocabulary, least=2)
    for row in range(candidates.posts.shape[0]):
        phrase = " ".join(corpus.vocabulary.spell(candidates.words(row)))
        holding = [
            n for n, p in enumerate(posts) if f" {phrase} " in f" {' '.join(tokens(p.title))} "
        ]
        assert candidates.holding(row).tolist() == holding
        assert candidates.is_collocation(row) in (True, False)


def test_a_large_new_source_is_compared_with_itself_and_an_old_one_with_its_past():
    newcomer = stream(MONTH, 20, "Rust {}", population=1)
    newcomer += stream(MONTH[-3:], 8, "{} by Quux", population=1)
    assert list(rising(newcomer + stream(MONTH, 1, "{} by Zorb"))) == ["Zorb", "Quux"]


def test_across_a_change_of_selection_only_a_tenfold_rise_counts():
    posts = stream(BEFORE, 15) + stream(BEFORE, 1, "Rust {}") + stream(MONTH, 15, era=1)
    posts += stream(MONTH, 6, "Rust {}", era=1) + stream(MONTH, 1, "{} by Zorb", era=1)
    assert [term.term for term in rise(posts).terms] == ["Zorb"]


@pytest.mark.parametrize("table", [(5, 5, 5, 900), (8, 40, 300, 9000), (2, 400, 700, 2000)])
def test_the_likelihood_ratio_is_nltks(table):
    both, first, second, total = table
    theirs = BigramAssocMeasures.likelihood_ratio(both, (first, second), total)
    assert likelihood_ratio(*table) == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("title", "days", "found"),
    [
        ("{} and the Quuxian Zorb to stir", 6, {"Quuxian Zorb"}),
        ("{} as Zorb lays", 6, {"Zorb"}),
        ("{} as Zorb fires", 6, {"Zorb"}),
        ("{} after the Zorb outage", 6, {"Zorb outage"}),
        ("{} at the Gulf of Zorb", 6, {"Gulf of Zorb"}),
        ("{} on a Galaxy S23", 6, {"Galaxy S23"}),
        ("{} (YC W24) is hiring", 6, set()),
        ("{} to come back", 20, set()),
        ("{} was approached", 20, set()),
        ("{} and his sister", 6, set()),
        ("{} and mpox", 6, {"mpox"}),
        ("{} and wildfires", 20, {"wildfires"}),
    ],
)
def test_rising_terms_are_names_and_subjects(title, days, found):
    assert rising(stream(MONTH[:days], 1, title)).keys() == found
