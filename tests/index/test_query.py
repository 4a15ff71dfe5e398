import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.errors import InvalidInput
from techtrends.index.query import (
    NOTHING,
    And,
    Field,
    Not,
    Or,
    Phrase,
    Word,
    parse,
    subject_words,
    terms,
)

A, B, C = Word(("a",)), Word(("b",)), Word(("c",))


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("a b OR c", And((A, Or((B, C))))),
        ("(a b) OR c", Or((And((A, B)), C))),
        ("a AND -(b OR c)", And((A, Not(Or((B, C)))))),
        ('-"a b" “c”', And((Not(Phrase(("a", "b"))), Phrase(("c",))))),
        (
            'Site:a.example -company:"A B"',
            And((Field("site", "a.example"), Not(Field("company", "A B")))),
        ),
        ("a-b", Word(("a", "b"))),
        ("a -.NET", And((A, Not(Word((".net",)))))),
        ("a - b --c", And((A, B, C))),
        ('a "b', And((A, B))),
        ("a) ((b", And((A, B))),
        ("a OR", A),
        ("a or b", And((A, Word(("or",)), B))),
        ("site:", Word(("site",))),
        ('?! () ""', NOTHING),
        ("(" * 1999 + "a" + ")" * 1999, A),
    ],
    ids=lambda value: str(value)[:20],
)
def test_parsing(query, tree):
    assert parse(query) == tree


@given(st.lists(st.sampled_from([*'()"-:, ab東\0\\*', "OR", " OR ", "site:"]), max_size=40))
def test_punctuation_is_never_an_error(pieces):
    assert isinstance(parse("".join(pieces)), Word | Phrase | Field | Not | And | Or)


@pytest.mark.parametrize(
    ("query", "cause"), [("a" * 4001, "4,000"), ("a OR (b " * 60, "nested")], ids=["long", "deep"]
)
def test_limits_are_named(query, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse(query)


def test_terms_know_their_places():
    text = 'a-b -"c d" (Site:e OR -f) "g'
    assert [text[term.start : term.end] for term in terms(parse(text))] == (
        ["a-b", '"c d"', "Site:e", "f", "g"]
    )


def test_a_query_is_not_about_what_it_excludes():
    assert subject_words('the postgres -"free trial" -(a OR b) topic:go') == ["postgres", "go"]
