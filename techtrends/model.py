"""The records that packages pass to each other. Times are whole seconds since 1970, in UTC."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# How a period was collected: every post, a site's listings only, or whatever a file held.
Method = Literal["complete", "listing", "import"]
# A post's source, and its id there.
Key = tuple[str, str]
# A hidden comment is dead or a placeholder, and may return. A deletion is final.
CommentState = Literal["live", "hidden", "deleted"]

# Each site's thread about a post, by the site's id for it.
DISCUSSIONS = {
    "hackernews": "https://news.ycombinator.com/item?id={}",
    "lobsters": "https://lobste.rs/s/{}",
    "reddit": "https://www.reddit.com/comments/{}",
}
_COMMENT_ADDRESSES = {
    "hackernews": "https://news.ycombinator.com/item?id={id}",
    "lobsters": "https://lobste.rs/c/{id}",
    "reddit": "https://www.reddit.com/comments/{thread}/_/{id}",
}
_SOURCE_NICKNAMES = {"hn": "hackernews"}


def source_name(known: Collection[str], typed: str) -> str:
    name = typed.strip().lower()
    return name if name in known else _SOURCE_NICKNAMES.get(name, name)


def unknown_sources(known: Collection[str], names: Iterable[str]) -> list[str]:
    """A notice for each. It is no error, since a source's first post may be yet to come."""
    listed = ", ".join(known) or "none"
    return [f"There is no source '{n}'; there are: {listed}." for n in names if n not in known]


@dataclass(slots=True)
class Observation:
    """A post as a source or a file reports it. None means unknown."""

    source: str
    source_id: str
    title: str
    time: int
    url: str | None = None
    votes: int | None = None
    comments: int | None = None
    channel: str | None = None
    body: str | None = None
    author: str | None = None
    discussion: str | None = None
    first_seen: int | None = None
    last_seen: int | None = None
    best_rank: int | None = None
    front_page_seconds: int | None = None
    text: str | None = None
    html: str | None = None


class Author(NamedTuple):
    source: str
    name: str

    @classmethod
    def of(cls, source: str, name: str | None) -> "Author":
        """Names are the same in any case of A to Z, as in SQLite's NOCASE."""
        return cls(source, (name or "").encode(errors="replace").lower().decode())


class Absence(NamedTuple):
    """A source's or a file's word that a post is not shown."""

    source: str
    source_id: str
    # A deletion is final. Any other state may be reversed, and only hides the post.
    is_final: bool
    # When this was so; None means unknown.
    seen: int | None = None


class Comment(NamedTuple):
    """A comment as a source or a file reports it. None means unknown."""

    source: str
    source_id: str
    time: int
    # The source's id of the comment or post that it answers.
    parent: str | None
    # Plain, as typed on Hacker News: blank lines between paragraphs, whole links, indented code.
    text: str
    author: str | None
    # The source's id of its post.
    thread: str | None = None
    state: CommentState = "live"
    seen: int | None = None


def namesake(post_id: str) -> str:
    """The `parent` that names a comment which has the id of its own post, as Reddit allows."""
    return f"t1_{post_id}"


class StoredComment(NamedTuple):
    """One that is not live has no text or author, and only holds its place in the tree."""

    id: int
    source: str
    source_id: str
    time: int
    parent: str | None
    text: str
    author: str | None
    # The source's id of its post or, while an ancestor is missing, of that ancestor.
    thread: str
    state: CommentState
    seen: int | None


def thread_address(source: str, post_id: str) -> str | None:
    """A file may give any text as the source's id of a post."""
    is_known = source in DISCUSSIONS and post_id.isalnum()
    return DISCUSSIONS[source].format(post_id) if is_known else None


def comment_address(comment: StoredComment) -> str | None:
    pattern = _COMMENT_ADDRESSES.get(comment.source)
    if pattern and (comment.source_id + comment.thread).isalnum():
        return pattern.format(id=comment.source_id, thread=comment.thread)
    return None


class Document(NamedTuple):
    """A stored post with what is known of its page: the input of every analysis."""

    id: int
    source: str
    title: str
    time: int
    url: str | None = None
    link: int | None = None
    site: str | None = None
    body: str = ""
    # The page's extracted text; empty where there is no page, or only a block or error page.
    text: str = ""
    # False where `text` is searchable but too poor to train or compare on.
    text_is_good: bool = True
    image: str | None = None
    duplicate_of: int | None = None

    @property
    def model_text(self) -> str:
        """The body and page text that models may use."""
        return "\n".join(filter(None, (self.body, self.text if self.text_is_good else "")))


class Period(NamedTuple):
    """A stretch of time, end excluded, for which a source's posts or comments were collected."""

    source: str
    start: int
    end: int
    method: Method


class CompanyLabel(NamedTuple):
    id: str
    name: str
    mention: str
    in_title: bool


class EventLabel(NamedTuple):
    name: str
    # The id of the company the event is about, where that company is in the base.
    company: str | None
    in_title: bool


@dataclass(slots=True)
class Labels:
    """What enrichment found in one post, with the operator's corrections applied."""

    companies: list[CompanyLabel] = field(default_factory=list)
    events: list[EventLabel] = field(default_factory=list)


class Company(NamedTuple):
    """An entry of the company base."""

    id: str
    name: str
    sector: str | None = None
    domain: str | None = None
    aliases: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()
    ticker: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases, *self.former_names)


class Indexable(NamedTuple):
    """Everything the index holds about a post."""

    id: int
    source: str
    channel: str | None
    title: str
    time: int
    link: int | None
    site: str | None
    votes: int | None
    comments: int | None
    front_page_seconds: int | None
    body: str
    text: str
    text_is_good: bool
    # The page's cached base forms, joined by spaces.
    words: str | None
    author: str | None
    story: int | None
    saga: int | None
    labels: Labels | None


class Reception(NamedTuple):
    """What a post's popularity is made from."""

    id: int
    source: str
    channel: str | None
    time: int
    votes: int | None
    comments: int | None
    front_page_seconds: int | None
