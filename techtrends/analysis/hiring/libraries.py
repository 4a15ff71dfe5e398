"""Jobs write React, React.js and ReactJS alike, and mean one thing."""

import re

_SCRIPT_LIBRARY = re.compile(r"([a-z]\w+?)\.?js")
# No query holds this, so no phrase runs from a job's text into the names, or between them.
_APART = " | "


def with_bare_names(words: str) -> str:
    """A job's tokens, and after them the name of each library that it writes with "js"."""
    found = (_SCRIPT_LIBRARY.fullmatch(word) for word in words.split() if word.endswith("js"))
    return _APART.join([words, *(name[1] for name in found if name)])


def longer_names(word: str) -> tuple[str, str]:
    """The other tokens by which a job matches this word."""
    return f"{word}.js", f"{word}js"
