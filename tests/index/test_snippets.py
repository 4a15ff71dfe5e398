import pytest
from hypothesis import given
from hypothesis import strategies as st

from techtrends.index.snippets import Highlighter
from techtrends.preprocess.markdown import plain_line

TITLE = "Leaving the zebra cluster"
PAGE = """Leaving the zebra cluster | Example Blog

Skip to main content

*   [Zebra Products](/products)
*   Pricing
*   Sign in

We use cookies to make this zebra site work, and to count its visitors.

# Leaving the zebra cluster

We ran **a zebra cluster** for [six years](https://a.example/x_(y)), and this
post says why we stopped paying for it in the end.

```
launch the quagga with all of the flags that it takes. okapi = 1
```

Backups were slow, though nobody on the team minded that very much.

## Restores

The first restore failed. Restoring the _backups_ of a quagga took `all_night` and a day.
"""
OPENING = "We ran a zebra cluster for six years, and this post says why we stopped paying for it"


def snippet(words, text=PAGE, exact=False):
    found, marks = Highlighter(words.split(), exact).snippet(TITLE, text)
    return found, [found[start:end] for start, end in marks]


@pytest.mark.parametrize("words", ["", "zebra", "leaving", "absent"])
def test_menus_notices_and_the_title_are_passed_over(words):
    assert snippet(words)[0].startswith(OPENING)


def test_the_sentence_with_most_of_the_words_is_shown():
    assert snippet("quagga backup") == (
        "Restoring the backups of a quagga took all_night and a day.",
        ["backups", "quagga"],
    )


def test_code_is_shown_only_where_nothing_else_explains_the_match():
    assert snippet("okapi")[1] == ["okapi"]


def test_a_page_without_prose_gives_the_title():
    assert snippet("zebra", "Home\n\n* Zebra Products\n* Pricing\n") == (TITLE, ["zebra"])


def test_a_word_deep_in_one_long_sentence_is_shown_between_ellipses():
    found, marks = snippet("okapi", "İİİ and so on " * 400 + "an okapi " + "and so on " * 400)
    assert marks == ["okapi"] and found[0] == found[-1] == "…" and len(found) < 250


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("> 1. ## **Bold**, _slanted_ and ~~gone~~", "Bold, slanted and gone"),
        ("[![build](a.svg)](b) [a \\[1\\]](c 'd') <https://e.io>", "a [1] https://e.io"),
        ("a [link](https://cut.example/sho", "a link"),
        ("`__init__` &amp; <b>`a*b`</b>", "__init__ & a*b"),
        ("| one | two |", "one · two"),
        ("|---|:-:|", ""),
    ],
)
def test_marks_are_taken_out(line, shown):
    assert plain_line(line) == shown


@pytest.mark.parametrize("line", ["2 * 3 * 4 and 2*3", "io_uring in C# or Vec<T>", "#1 is a[0]"])
def test_plain_text_stays(line):
    assert plain_line(line) == line


@given(st.lists(st.sampled_from([*"*_`[]()\\|#>İß.\n 東", "zebra ", "and so on " * 9])))
def test_any_text_gives_a_short_snippet_with_true_highlights(parts):
    found, marks = snippet("zebra", "".join(parts), exact=True)
    assert 0 < len(found) < 250 and set(marks) <= {"zebra"}
