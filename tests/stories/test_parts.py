from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from techtrends.analysis.stories import candidates, editions, identity, outages, phrases, reading
from techtrends.analysis.stories.comparison import FORBIDDEN, compare
from techtrends.analysis.stories.features import Post, extract
from techtrends.analysis.stories.joining import Member, join
from techtrends.analysis.stories.words import lay_out
from tests.stories.support import unrelated


def entry(title, text="", time=0, **fields):
    return Post(time, title, reading.read_report(title, text), **fields)


def strength(*posts):
    """Of the first two posts."""
    found = compare(posts, np.ones(len(posts), bool))
    return found.strength[(found.earlier == 0) & (found.later == 1)].sum()


def test_names_in_title_case_are_told_by_how_others_write_them():
    titles = ["Zorblax Quenches Its Flagship Plan", "Why Zorblax quenches every plan"]
    words = lay_out([reading.read(title) for title in titles])
    share = dict(zip(words.keys.tolist(), words.name_share, strict=True))
    names = [w for w in ("zorblax", "quenches", "plan") if share[reading.word_key(w)] > 0.5]
    assert names == ["zorblax"]


def test_phrases_are_kept_only_where_repeated_and_within_a_sentence():
    words = lay_out(
        [
            reading.read("", "Porsche driver stuck in wet cement. Police came"),
            reading.read("", "A Porsche driver, stuck in wet cement; police came"),
        ]
    )
    repeated = [len(hashes) - len(set(hashes)) for _, hashes in phrases.repeated_phrases(words)]
    assert repeated == [3, 2, 1, 0, 0, 0]


def test_a_shared_image_counts_unless_it_is_a_sites_default():
    def pair(image):
        return [
            entry("Zorblax opens a factory", site="a", link=1, image=image),
            entry("First look at the Zorblax plant", site="b", link=2, image=image),
        ]

    other = entry("Sourdough", site="a", link=3, image="x.jpg")
    assert strength(*pair(None)) < 1 <= strength(*pair("x.jpg"))
    assert strength(*pair("x.jpg"), other) == strength(*pair(None), other)


def test_embeddings_tip_the_balance_and_a_missing_one_is_neutral():
    def with_vectors(*vectors):
        titles = ("Zorblax opens a battery factory", "First look at the Zorblax battery plant")
        packed = (np.array(vector, np.float32).tobytes() for vector in vectors)
        return strength(*(entry(t, vector=v) for t, v in zip(titles, packed, strict=True)))

    plain = with_vectors([], [])
    assert (
        with_vectors([1, 0], [0, 1]) < min(plain, 1) <= max(plain, 1) < with_vectors([1, 0], [1, 0])
    )
    assert with_vectors([1, 0], []) == plain


def test_the_cheap_pass_keeps_a_bounded_number_of_pairs():
    posts = [entry("Zorblax fire")] * 300 + [entry(post.title) for post in unrelated(50)]
    earlier, later = candidates.find(extract(posts), np.ones(len(posts), bool))
    assert set(chain(earlier, later)) == set(range(300))
    assert len(earlier) <= 300 * candidates.NEIGHBOURS


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("Rust 1.80", "Rust v1.80.0", False),
        ("Rust 1.80", "Rust 1.80.1", True),
        ("Python 3.13 beta 1", "Python 3.13 beta 2", True),
        ("Python 3.13 beta 1", "Python 3.13", False),
        ("Results for Q1", "Results for Q2", True),
        ("Weekly notes #41", "Weekly notes #42", True),
        ("Hiring (Sep 2024)", "Hiring (September 2024)", False),
        ("Sold for $7.5B", "Sold for $7.6B", False),
        ("A leak of 2.5 million records", "A leak of 2.6 million records", False),
        ("Skylark recalls 11,706 cars", "Skylark recalls 12,000 cars", False),
        ("Sentenced to 24 months", "Sentenced to 2 years", False),
        ("Notes, part 1 of 2", "Notes, part 2 of 2", True),
        ("Skylark 640 grounded", "Airline grounds 640 Plus 9", False),
        ("Skylark 0-day found", "Skylark 2 is patched", False),
        ("It may ship", "It ships in June", False),
    ],
)
def test_editions(first, second, differ):
    names = {"skylark", "plus", "to"}
    found = [editions.editions_of(title, names.__contains__) for title in (first, second)]
    assert editions.differ(*found) == differ


@pytest.mark.parametrize(
    ("title", "says_down"),
    [
        ("Skylark has been down for hours", True),
        ("Ask HN: Skylark API down again?", True),
        ("Skylark is experiencing DNS issues", True),
        ("Skylark's sales are down 40%", False),
        ("Skylark is shutting down", False),
        ("Skylark's chief steps down", False),
        ("Ten good habits that slow your Skylark down", False),
    ],
)
def test_reports_that_a_service_is_down(title, says_down):
    assert outages.says_down(title) == says_down


@settings(max_examples=60)
@given(st.lists(st.tuples(st.text(max_size=30), st.text(max_size=60)), min_size=1, max_size=4))
def test_any_text_can_be_compared(texts):
    posts = [
        entry(title, text * 9, site="a", link=n + 1) for n, (title, text) in enumerate(texts * 2)
    ]
    found = compare(posts, np.ones(len(posts), bool))
    assert np.isfinite(found.strength).all()
    assert (found.earlier < found.later).all()


@given(
    st.lists(st.none() | st.integers(1, 3), min_size=8, max_size=8),
    st.lists(
        st.tuples(
            st.integers(0, 7),
            st.integers(0, 7),
            st.sampled_from([FORBIDDEN, 0.5, 2]),
            st.booleans(),
        )
    ),
)
def test_joining_is_a_partition_that_keeps_fixed_stories_and_bans(fixed, ties):
    members = [Member(n, 0, None, None, None, s, s and 0) for n, s in enumerate(fixed)]
    found = join(members, ties)
    assert sorted(chain.from_iterable(group.posts for group in found)) == list(range(8))
    place = {post: group for group in found for post in group.posts}
    assert all(place[post].story == story for post, story in enumerate(fixed) if story)
    for one, other, fit, _ in ties:
        if fit == FORBIDDEN and one != other and not (fixed[one] and fixed[one] == fixed[other]):
            assert place[one] is not place[other]

    former = {post: post // 3 + 3 for post, story in enumerate(fixed) if not story}
    ids = [story for story in identity.inherited_ids(found, former, {1, 2, 3}) if story]
    assert len(ids) == len(set(ids))
