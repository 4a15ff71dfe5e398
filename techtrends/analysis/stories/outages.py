"""The usual report of an outage, "Acme is down", in which no word but the name would count."""

import re

_CUE = re.compile("down|having|experiencing")
# What stands before "down" where it completes a verb: "shuts down", "let us down".
_NO_SERVICE = r"\w+(?:ing|ed|en)|(?:shut|step|close|back|double|slow)s?|way|upside|it|me|us|you|or"
_DOWN = re.compile(
    rf"""
        \b(?:is|are|was|were|been|goes|went)\s(?:\w+ly\s|still\s)?down\b
        (?!\s(?:by\s)?[$\d])                                    # But not "Sales are down 5%"
      | \b(?:having|experiencing)\s(?:\S+\s){{0,2}}(?:issue|problem|error)s?\b
      | ^\s*(?:\w+\sHN:\s)?                                     # "Acme API down again?"
        (?P<service>(?:\S+\s){{0,3}}(?!(?:{_NO_SERVICE})\s)\S+)\sdown
        (?=[?!,:]|\s*$|\s(?:again|worldwide|\w+ly|right\snow|across|around|for|in)\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def spelled_out(title: str) -> str:
    """With the word "outage" in place of such a report's own."""
    return _DOWN.sub(r"\g<service> outage", title) if _CUE.search(title.lower()) else title


def says_down(title: str) -> bool:
    return spelled_out(title) != title
