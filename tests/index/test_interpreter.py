import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.analysis.topics.tagger import load_topics
from techtrends.index.addresses import link_in
from techtrends.index.interpreter import interpret, split, topic_pointer

TOPICS = load_topics(None)
FIVE = ["Go", "Rust", "Zig", "C++", "C#"]


def read(*texts, by_meaning=False):
    return [each.query for each in interpret(texts, TOPICS, by_meaning)]


@pytest.mark.parametrize(
    ("text", "queries"),
    [
        ("Go, Rust, Zig, C++ and C#", FIVE),
        ("Go, Rust, Zig, C++, and C#", FIVE),
        ("Go,Rust,Zig, C++ or C#,", FIVE),
        ("Go VS Rust vs. Zig Versus C++ & C#", FIVE),
        ("Vim vs VS Code", ["Vim", "VS Code"]),
        ("Ruby on Rails vs Django", ["Ruby on Rails", "Django"]),
        ("US jobs vs IT jobs", ["US jobs", "IT jobs"]),
        ('"tabs vs spaces, again" vs (a, b)', ['"tabs vs spaces, again"', "(a, b)"]),
        ("topic:go,topic:rust", ["topic:go", "topic:rust"]),
        ("x, a AND b", ["x", "a AND b"]),
    ],
)
def test_a_list_is_a_query_for_each_item(text, queries):
    assert split(text, TOPICS) == queries


@pytest.mark.parametrize(
    "text",
    [
        "why I left, and came back",
        "when to use rust vs go",
        "research and development",
        "10,000 hours",
        "best VS Code themes",
        "https://a.example/x,y",
        ",",
    ],
)
def test_other_text_is_one_query(text):
    assert split(text, TOPICS) == [text]


@pytest.mark.parametrize(
    ("typed", "query"),
    [
        ("go", "topic:go"),
        ("Postgres 17", "topic:postgresql 17"),
        ("go generics -game site:a.example", "topic:go generics -game site:a.example"),
        ("go OR rust OR zig OR nim", "topic:go OR topic:rust OR topic:zig OR topic:nim"),
        ("fast (go OR k8s)", "fast (topic:go OR topic:kubernetes)"),
        ("Ruby on Rails", "topic:rails"),
        ("C++", "topic:cpp"),
    ],
)
def test_a_name_is_read_as_its_topic_and_quotes_undo_it(typed, query):
    [meant] = interpret([typed], TOPICS, by_meaning=False)
    assert meant.query == query
    assert meant.literal.replace('"', "") == typed
    assert read(meant.literal) == [meant.literal]


@pytest.mark.parametrize(
    "typed",
    [
        "where do old programmers go",
        "how do people react to layoffs",
        "how do people react OR respond to layoffs",
        "let it go",
        "swift payments",
        "pokemon go",
        '"go"',
        "game -(go OR rust)",
        "pgvector",
        "Spring Boot",
        "GPT-4",
    ],
)
def test_other_words_stay_words(typed):
    assert read(typed) == [typed]
    assert topic_pointer(typed, TOPICS) is None


def test_two_names_of_one_topic_are_compared_as_words():
    assert read("k8s vs kubernetes", "go") == ["k8s", "kubernetes", "topic:go"]


def test_meaning_keeps_a_sense_and_leaves_other_names_their_words():
    assert read("go, postgres", by_meaning=True) == ["topic:go", "postgres"]


def test_links():
    assert link_in(" http://a.example/x?y ") == "http://a.example/x?y"
    for text in ("www.gridjs.io", "github.com/golang/go"):
        assert link_in(text) == f"https://{text}"
    for text in ("fly.io", "TCP/IP", "node.js/deno", "ASP.NET/C#", "site:a.com/b", "a.com/b c"):
        assert link_in(text) is None


@given(
    st.lists(st.sampled_from([*'()"-,  ', "go", "a", "1", " vs ", " and ", " OR "]), max_size=14)
)
def test_a_query_that_was_split_off_is_not_split_again(pieces):
    for each in interpret(["".join(pieces)], TOPICS, by_meaning=False):
        assert split(each.typed, TOPICS) == [each.typed]
