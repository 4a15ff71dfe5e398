import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.preprocess.tokens import spans, tokens
from techtrends.preprocess.words import model_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C, C++ and C#.", "c c++ and c#"),
        ("C++20/F#", "c++ 20 f#"),
        (".NET, ASP.NET, battle.net, net", ".net asp .net battle.net net"),
        ("Rust’s Rust-based trust", "rust rust based trust"),
        ("Node.js GPT-4 M1 Go 1.24.", "node.js gpt 4 m1 go 1.24"),
        ("U.S. R&D in D.C.", "u.s r&d in d.c"),
        ("CAFÉ cafe\u0301 Ｒｕｓｔ", "café café rust"),
        ("東京でRust", "東 京 で rust"),
        ("_io_uring_ don't", "io_uring don't"),
    ],
)
def test_what_technologists_type_survives(text, expected):
    assert tokens(text) == expected.split()


@given(st.text("aAcCnNeEtTjsé東1.+#&'’_- ", max_size=30))
def test_spans_are_the_tokens_with_their_places(text):
    found = list(spans(text))
    assert [span.token for span in found] == tokens(text)
    assert all(text[start:end].lower().replace("’", "'") == token for token, start, end in found)


def test_model_words_are_base_forms_without_stop_words():
    assert model_words("Running the compilers in Go") == model_words("runs a compiler, go")
    assert model_words("Café") == ["cafe"]
    assert model_words("Windows") != model_words("window")
