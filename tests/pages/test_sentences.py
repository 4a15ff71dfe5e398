import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.preprocess.capitals import is_title_case
from techtrends.preprocess.sentences import sentences
from techtrends.preprocess.tokens import pieces, spans


@pytest.mark.parametrize(
    "expected",
    [
        ["It works.", "does it scale?", "No!"],
        ["Acme Inc. bought Fly.io for $1.5B.", "Dr. J. Smith left the U.S. team."],
        ["She said “stop.”", "We use e.g. Go (not Rust.)", "Fine"],
        ["I don't.", "It is Acme's.", "We moved to C#.", "Wait...", "why?"],
    ],
)
def test_sentences_end_where_a_reader_ends_them(expected):
    assert [sentence for sentence, _ in sentences(" ".join(expected))] == expected


@given(st.text("aB1.!?…”) \n", max_size=40))
def test_sentences_lose_nothing_and_know_their_places(text):
    found = list(sentences(text))
    assert all(text.startswith(part, offset) and "\n" not in part for part, offset in found)
    assert [word for part, _ in found for word in part.split()] == text.split()


@given(st.text("aAcCnNeEtTjsé東1.+#&'’_- ", max_size=30))
def test_pieces_are_all_of_a_text_and_hold_its_tokens(text):
    assert "".join(pieces(text)) == "".join(text.split())
    assert {text[start:end] for _, start, end in spans(text)} - {"s"} <= set(pieces(text))


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Apple Buys Beats with Cash [video]", True),
        ("Apple buys Beats Electronics", False),
        ("Why we left Oracle", False),
    ],
)
def test_title_case_is_told_from_a_sentence_with_names(title, expected):
    assert is_title_case(pieces(title)) is expected
