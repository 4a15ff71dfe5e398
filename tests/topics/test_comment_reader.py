import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.comments.reader import CommentReader, reader_edition
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.topics.tagger import load_topics, topics_in
from techtrends.model import Company
from techtrends.preprocess.tokens import fold, spans, tokens

READER = CommentReader(load_topics(None), Linker(shipped_companies()))
PIECES = [*"ac12.'’_&#+-/, \n\t\xa0é東ß\u0301", "net", "js", "asp", "s", "t", "++", "go", "Apple"]
AWKWARD = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(AWKWARD)
def test_the_quick_way_to_tokens_agrees_with_the_pattern(text):
    assert tokens(text) == [span.token for span in spans(fold(text))]


@given(AWKWARD | st.text(max_size=30))
def test_any_text_gives_its_tokens_and_hides_no_name_after_it(text):
    reading = READER.read(f"{text}\nSQLite")
    assert reading.words.split() == [*tokens(text), "sqlite"]
    assert "sqlite" in reading.topics


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("See https://github.com/rust-lang/rust.", {"github.com"}),
        ("(HTTPS://WWW.Python.org), http://me@a.example:80/Docker", {"python.org", "a.example"}),
        ("https://web.archive.org/web/2020/https://google.com/", {"web.archive.org"}),
        ("Try github.com/a/sqlite or python.org, or write to jobs@netflix.com", set()),
        ("I write programs in Reddit.com/r/a and Cnet.com/b", set()),
        ("Open main.go, then ask @microsoft", set()),
    ],
)
def test_an_address_names_no_topic_or_company(text, sites):
    assert READER.read(text)[1:] == (set(), set(), sites)


def test_a_name_that_touches_an_address_still_counts():
    reading = READER.read("Built on SQLite:https://a.example/redis")
    assert (reading.topics, reading.sites) == ({"sqlite"}, {"a.example"})


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("machine  learning on RISC-V", {"machine-learning", "risc-v"}),
        ("It ran on my machine. Learning why took a day.", set()),
        ("Node.js/C++ and ASP.NET", {"nodejs", "cpp", "dotnet"}),
        ("We use Python, Go, remote pairing", {"python", "go"}),
        ("Django Reinhardt never heard of Monty Python", set()),
        ("Straße ＳＱＬｉｔｅ\xa0and\tDuckDB", {"sqlite", "duckdb"}),
    ],
)
def test_phrases_hold_across_spaces_and_hyphens_only(text, topics):
    assert READER.read(text).topics == topics


@pytest.mark.parametrize(
    ("text", "companies"),
    [
        ("I bought it at Best Buy", {"best-buy"}),
        ("That was my best buy this year", set()),
        ("Lunch at McDonald’s", {"mcdonalds"}),
        ("Ask Mr McDonald", set()),
        ("We host it on fly.io and AWS", {"fly-io", "amazon"}),
        ("Nikola Tesla died poor", set()),
    ],
)
def test_a_company_needs_its_whole_name(text, companies):
    assert READER.read(text).companies == companies


def test_an_operators_topics_and_companies_are_found():
    topics = topics_in('[jaguar]\nambiguous = ["Jaguar"]\ncues = ["car"]\nagainst = ["jungle"]')
    reader = CommentReader(topics, Linker([Company("zorblax", "Zorblax Motors Inc")]))
    assert reader.read("My jaguar is a fine car").topics == {"jaguar"}
    assert reader.read("We saw a Jaguar in the jungle").topics == set()
    assert reader.read("She works at Zorblax Motors now").companies == {"zorblax"}
    assert reader_edition(topics) != reader_edition(load_topics(None))


def test_a_reader_can_be_sent_to_another_process():
    text = "I write Rust at Google: https://a.example"
    assert pickle.loads(pickle.dumps(READER)).read(text) == READER.read(text)


def test_a_huge_comment_is_read_to_its_end():
    assert READER.read("go/" * 50_000 + " we go on" * 5_000 + " with SQLite").topics == {"sqlite"}
