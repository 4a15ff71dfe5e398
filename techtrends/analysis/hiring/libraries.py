"""Jobs write React, React.js and ReactJS alike, and mean one thing."""

# No query holds this, so no phrase runs from a job's text into the names, or between them.
_APART = " | "


def with_bare_names(words: str) -> str:
    """A job's tokens, and after them the name of each library that it writes with "js"."""
    *before_js, _ = f"{words} ".split("js ")
    names = (piece.rpartition(" ")[2].removesuffix(".") for piece in before_js)
    return _APART.join([words, *(name for name in names if len(name) > 1)])


def longer_names(word: str) -> tuple[str, str]:
    """The other tokens by which a job matches this word."""
    return f"{word}.js", f"{word}js"
