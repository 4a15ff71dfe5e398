"""The command that makes a watch of a search."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from techtrends.analysis.topics.tagger import Topics
from techtrends.answers.collections import InAnyCollection
from techtrends.answers.parameters import QUERY_HELP, Id, Query, source_names
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.answers.resolving import resolve
from techtrends.answers.results import discussion_url
from techtrends.errors import BadParameter, NotFound
from techtrends.formats.tables import Table
from techtrends.index.interpreter import has_words, interpret, split
from techtrends.index.query import QUOTES, parse, replaced, subject_words
from techtrends.store import documents

_PLACES = {None: "posts", "all": "posts", "title": "titles"}
_LONGEST_NAME = 40
_ONLY_EXACT = (
    "A watch matches all these words exactly, while this list also has other forms of them and"
    " what is near in meaning."
)


@dataclass
class WatchCommand(Reply):
    # For a Unix shell. The word ADDRESS stands for the receiver, in quotes since one may hold a &.
    command: str
    # The query in it, which the search box reads as the search's own.
    query: str
    notices: list[str]

    def table(self) -> Table:
        return Table({"command": str}, [(self.command,)])


@dataclass(frozen=True)
class WatchCommandRequest(InAnyCollection[WatchCommand]):
    """Write the `techtrends watch add` command for a search. It adds no watch."""

    path = "/watches/command"

    query: Annotated[Query, about(QUERY_HELP)]
    _: KW_ONLY
    post: Annotated[Id | None, about("With in=comments: only this post's thread.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.post is not None and self.in_ != "comments":
            raise BadParameter("post", "it needs in=comments.")

    def answer(self, desk: Desk) -> WatchCommand:
        # A line break or an escape would act in the terminal that the command is pasted into.
        own = "".join(each if each.isprintable() else " " for each in self.query).strip()
        mode = self.mode("meaning", "all")
        resolve(desk, own, mode)
        query = _proof_against_reading(" ".join([*self._filters(desk), own]), desk.topics)
        options = f"--notify 'ADDRESS' --in {_PLACES.get(self.in_, self.in_)}"
        if self.min_votes is not None and self.min_votes > 0:
            options += f" --min-votes {self.min_votes}"
        named = f"{_name(own)} {_quoted(query)}"
        arguments = f"{options} -- {named}" if query.startswith("-") else f"{named} {options}"
        is_loose = mode.match == "meaning" and has_words(parse(query))
        return WatchCommand(f"techtrends watch add {arguments}", query, [_ONLY_EXACT] * is_loose)

    def _filters(self, desk: Desk) -> list[str]:
        """Those that the query language can say. A watch has no dates, since it tells of news."""
        filters = []
        if sources := [f"source:{name}" for name in source_names(desk.snapshot, self.source)]:
            filters.append(f"({' OR '.join(sources)})" if sources[1:] else sources[0])
        if self.post is not None:
            with desk.workspace.db.read() as connection:
                posts = documents.listings(connection, [self.post])
            if not (thread := posts and (discussion_url(posts[0]) or posts[0].url)):
                raise NotFound(f"There is no thread of a post with the id {self.post}.")
            filters.append(f"url:{thread}")
        return filters


def _proof_against_reading(query: str, topics: Topics) -> str:
    """A watch reads text as the search box does, but this is one query whose words are words."""
    # Each pair of parentheses outweighs one stray closing one.
    while split(query, topics) != [query]:
        query = f"({query})"
    (read,) = interpret([query], topics, by_meaning=False)
    quotes = [place for place, each in enumerate(query) if each in QUOTES]
    if read.topics and len(quotes) % 2:
        # A stray quote would pair with one of those that are put around a name.
        return _proof_against_reading(replaced(query, [(quotes[-1], quotes[-1] + 1, "'")]), topics)
    return read.literal


def _name(query: str) -> str:
    words = re.findall(r"[a-z0-9][a-z0-9+]*", " ".join(subject_words(query)))
    return "-".join(words)[:_LONGEST_NAME].rstrip("-") or "search"


def _quoted(text: str) -> str:
    """Unlike `shlex.quote`, it keeps backslashes outside the quotes, where fish reads them too."""
    return "'" + re.sub(r"['\\]", r"'\\\g<0>'", text) + "'"
