import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from techtrends.formats.sites.typed_text import escaped_once, from_html, from_markdown


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("&gt; It&#x27;s <i>fine</i><p>No.<p><p>Why?</p>", "> It's fine\n\nNo.\n\nWhy?"),
        (
            'See <a href="https:&#x2F;&#x2F;a.example&#x2F;long?b=1&amp;copy=2" rel="nofollow">'
            "https:&#x2F;&#x2F;a.example&#x2F;lo...</a>.",
            "See https://a.example/long?b=1&copy=2.",
        ),
        ("<a rel=nofollow href='https://a.example/'>this</a>", "this (https://a.example/)"),
        ('<a href="javascript:run()">this</a><img src=x onerror=run()>', "this"),
        (
            "Try:<p><pre><code>  if a &lt; b:\n\n      c()\n</code></pre>\nDone",
            "Try:\n\n  if a < b:\n\n      c()\n\nDone",
        ),
        ("<pre><code>a()\nb()</code></pre>", "  a()\n  b()"),
        ("&lt;p&gt;Vec&lt;T&gt; &#38; 1 < 2", "<p>Vec<T> & 1 < 2"),
        ("Write &amp;amp; or &amp;#x27;", "Write &amp; or &#x27;"),
    ],
)
def test_html(markup, text):
    assert from_html(markup) == text


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*"<>&;'\"/ #a", "amp", "gt", "x27", "<p>", "<pre>"])).map("".join))
def test_what_was_typed_comes_back(typed):
    assert from_html(html.escape(typed).replace("/", "&#x2F;")) == typed.strip()


@pytest.mark.parametrize("piece", ["<a ", '<a href="', "<pre>", "<i", "&amp;", "<a href=x "])
def test_tags_that_never_end_are_read(piece):
    assert isinstance(from_html(escaped_once(piece * 20_000)), str)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("I&amp;#x27;d say &amp;quot;no&amp;quot; &amp;amp; go", 'I\'d say "no" & go'),
        ("&amp;gt; AT&amp;amp;T", "> AT&T"),
        ("It&#x27;s &amp;#34;new&amp;#34;", 'It\'s "new"'),
        ("Write &amp;amp; for it", "Write &amp; for it"),
        ("It&#x27;s shown as it&amp;#x27;s", "It's shown as it&#x27;s"),
        ("A bare &amp; gives a&amp;amp;b", "A bare & gives a&amp;b"),
    ],
)
def test_a_second_escaping_is_undone_unless_it_was_meant(markup, text):
    assert from_html(escaped_once(markup)) == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "> **Why?**\n\n&#x200B;\n\nSee [this](https://a.example/)",
            "> Why?\n\nSee this (https://a.example/)",
        ),
        ("https://a.example/a\\_b, `Vec<T>` and 2 * 3", "https://a.example/a_b, Vec<T> and 2 * 3"),
        ("Run:\n\n```sh\na <b\n```", "Run:\n\n  a <b"),
    ],
)
def test_markdown(markup, text):
    assert from_markdown(markup) == text
