"""What people bring from other search engines: the forms that are understood, and hints."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from techtrends.index.fields import FIELDS, JOB_FIELDS

# These ask something of a post that is no tag of it.
AFTER, BEFORE, TITLE, URL = "after", "before", "title", "url"
EXAMPLES = [
    ("title:postgres", "The word, or a phrase in quotes, in the title."),
    ("rust after:2025-01-01", "Posts of that day or later. A year or a month will do."),
    ("rust before:2020", "Posts before that day, month or year."),
    ("url:example.com/page", "The posts of a link or a thread. A pasted link needs no url:."),
]
DATE = r"\d{4}(?:[-/]\d\d?){0,2}"
DATE_NAMES = {AFTER: AFTER, "since": AFTER, "from": AFTER, BEFORE: BEFORE}
DATE_NAMES |= {"until": BEFORE, "to": BEFORE}
NAMES = {name: name for name in (*FIELDS, *JOB_FIELDS, TITLE, URL)} | {
    **dict.fromkeys(("by", "user"), "author"),
    **dict.fromkeys(("domain", "host"), "site"),
    **dict.fromkeys(("subreddit", "feed"), "channel"),
    "intitle": TITLE,
    "link": URL,
}

_DATES = "write a real date with the year first, as in after:2025-01-31 or before:2025"
_RIGHT_FORMS = {
    r"(?:after|since|before|until|date|year|created|published):\S+|(?:from|to):\d\S*": _DATES,
    r"from:\S+": "write author:NAME for a person, or after:2025-01-31 for a date",
    r"(?:points|votes|score|min_votes|upvotes)[:<>=]+\d+": "set the least votes with min_votes",
    r"(?:comments|num_comments)[:<>=]+\d+": "sort by popularity, or set min_votes",
    r"(?:sort|order):\S+": "choose the order with sort",
    r"(?:tags?|lang|language|label|category):\S+": "write topic:NAME or channel:NAME",
    r"(?:all)?inurl:\S+": "write site:example.com, or paste a whole link",
    r"(?:(?:all)?intext|text|body|content):\S+": "write the word alone, which searches the text",
    r"(?:allintitle|in):\S+": 'write title:word or title:"a phrase", or set in=title',
    r"(?:type|is|filetype|ext):\S+": f"the fields are {', '.join(f'{n}:' for n in FIELDS)}",
    rf"(?:{'|'.join(NAMES)}):(?=\s*\()": "give it one value, as in title:a OR title:b",
    rf"(?-i:{'|'.join((*FIELDS, AFTER, BEFORE, TITLE, URL))}): ": "write no space after the colon",
    r"\|\|?(?=\s)": "write OR for either",
    r"!\w+": "write -word to leave a word out",
    r"\w{2,}(?:\*|~\d?)(?=[\s)]|$)": "there are no wildcards; write each form, with OR between",
    r"(?-i:NEAR(?:/\d+)?|AROUND\(\d+\))(?=\s)": "put words in quotes to find them side by side",
}
_MISTAKE = re.compile(
    rf"(?<![^\s(])-?(?:{'|'.join(f'({form})' for form in _RIGHT_FORMS)})", re.IGNORECASE
)


def turning_day(name: str, typed: str) -> str | None:
    """The day that a date's condition turns on. `until` and `to` include what they name."""
    year, month, day = [*map(int, re.split("[-/]", typed)), 1, 1][:3]
    try:
        found = date(year, month, day)
    except ValueError:
        return None
    if not 1970 <= year <= 2099:
        return None
    if name in ("until", "to"):
        steps = relativedelta(years=1), relativedelta(months=1), timedelta(days=1)
        found += steps[len(re.findall("[-/]", typed))]
    return found.isoformat()


def mistakes(text: str) -> Iterator[tuple[int, int, str]]:
    """Where something looks like an operator, and what to write in its place."""
    advice = list(_RIGHT_FORMS.values())
    for found in _MISTAKE.finditer(text):
        yield *found.span(), advice[(found.lastindex or 1) - 1]
