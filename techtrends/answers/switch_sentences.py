"""The sentences behind a flow, and what the two questions about switches share."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Literal

from sqlalchemy import Connection

from techtrends.analysis.switches.flows import Statement, joined, once_each, twins
from techtrends.analysis.switches.records import Switch
from techtrends.answers.parameters import FromSources, Name, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, R, about
from techtrends.answers.resolving import NOT_BUILT
from techtrends.answers.results import discussion_url
from techtrends.formats.tables import Table
from techtrends.index.fields.topic import topic_id
from techtrends.index.paging import Cursor, cut_named
from techtrends.index.scope import Scope
from techtrends.index.snippets import Highlights
from techtrends.model import StoredComment, comment_address, unknown_sources
from techtrends.store import comments, documents, sources, switches
from techtrends.store.comments import Heading
from techtrends.store.documents import ListedPost
from techtrends.times import IsoTime, iso_time

_COLUMNS = (
    *("old", "new", "kind", "source", "source_id", "author", "time", "sentence", "discussion"),
    *("post", "title"),
)


@dataclass
class SwitchSentence:
    old: str
    new: str
    # A comment, or a post's title.
    kind: Literal["comment", "post"]
    sentence: str
    # Start and end of each end's name in code points, in the order of the text; and which is which.
    highlights: Highlights
    old_highlight: tuple[int, int]
    new_highlight: tuple[int, int]
    source: str
    source_id: str
    author: str | None
    time: IsoTime
    # Its own address on its source.
    discussion: str | None
    # Our id of the post, its title and its link. Over a comment, they are null while it is unknown.
    post: int | None
    title: str | None
    post_url: str | None


@dataclass
class SwitchSentences(Reply):
    old: str
    new: str
    # The flow's count: each person and each story is listed once.
    total: int
    results: list[SwitchSentence]
    next: str | None
    notices: list[str] = field(default_factory=list)

    def table(self) -> Table:
        return Table.of(SwitchSentence, self.results).only(_COLUMNS)


@dataclass(frozen=True, kw_only=True)
class AboutSwitches(FromSources[R], Paged[R]):
    in_: Annotated[
        Literal["title", "comments", "all"], about("Only titles, only comments, or both.")
    ] = "all"

    def start(self, connection: Connection) -> Cursor:
        """What is found after the first page is no part of the list."""
        return self.place or Cursor("switches", switches.newest_id(connection))

    def statements(
        self, desk: Desk, connection: Connection, topics: Collection[str], scope: Scope
    ) -> list[Statement]:
        named = scope.sources_among(sources.names(connection))
        newest = self.start(connection).newest
        mains = twins(desk.topics)
        ends = [*topics, *(twin for twin, main in mains.items() if main in topics)]
        found = switches.statements(connection, ends, scope.seconds(), named, newest)
        if self.in_ != "all":
            found = [each for each in found if (each.post is None) == (self.in_ == "comments")]
        # A topic that has left the list lingers until its comments are read again.
        known = desk.topics.by_id
        return [each for each in joined(found, mains) if each.old in known and each.new in known]

    def notices(self, desk: Desk, connection: Connection) -> list[str]:
        if not desk.snapshot.is_published:
            return [NOT_BUILT]
        asked = self.scope(desk.snapshot).sources
        notices = unknown_sources(sources.in_lower_case(connection), asked)
        if self.in_ != "title" and (unread := switches.unread_comments(connection)):
            notices.append(
                f"About {unread:,} comments are yet to be read for switches, so counts may be low."
            )
        return notices


@dataclass(frozen=True, kw_only=True)
class SwitchSentencesRequest(AboutSwitches[SwitchSentences]):
    """List the sentences behind one flow of /switches, newest first."""

    path = "/switches/sentences"

    old: Annotated[Name, about("The topic that was left, by id or name.", examples=["mysql"])]
    new: Annotated[Name, about("The topic that took its place.", examples=["postgresql"])]

    def answer(self, desk: Desk) -> SwitchSentences:
        topics, mains = desk.topics, twins(desk.topics)
        old, new = topic_id("old", self.old, topics), topic_id("new", self.new, topics)
        pair = mains.get(old, old), mains.get(new, new)
        with desk.workspace.db.read() as connection:
            found = self.statements(desk, connection, pair[:1], self.scope(desk.snapshot))
            listed = once_each(each for each in found if (each.old, each.new) == pair)
            names = [str(each.speaker) for each in listed]
            page, following = cut_named(names, self.page_size(), self.start(connection))
            results = list(sentences_of(connection, listed[page]).values())
            notices = self.notices(desk, connection)
        return SwitchSentences(*pair, len(listed), results, self.next(following), notices)


def sentences_of(connection: Connection, statements: list[Statement]) -> dict[int, SwitchSentence]:
    """By id, in the order given."""
    rows = switches.by_ids(connection, (each.id for each in statements))
    said = comments.by_ids(connection, (row.comment_id for row in rows.values() if row.comment_id))
    over = comments.posts_of(connection, ((each.source, each.thread) for each in said.values()))
    post_ids = [row.post_id for row in rows.values() if row.post_id]
    posts = {post.id: post for post in documents.listings(connection, post_ids)}

    def sentence(statement: Statement) -> SwitchSentence:
        row = rows[statement.id]
        switch = row.switch._replace(old=statement.old, new=statement.new)
        if row.post_id:
            post = posts[row.post_id]
            whole = switch._replace(start=0, end=len(post.title))
            heading = Heading(post.id, post.title, post.url)
            return _quoted(whole, post.title, post, discussion_url(post), heading)
        comment = said[row.comment_id or 0]
        above = over.get((comment.source, comment.thread))
        return _quoted(switch, comment.text, comment, comment_address(comment), above)

    return {each.id: sentence(each) for each in statements}


def _quoted(
    switch: Switch,
    text: str,
    item: ListedPost | StoredComment,
    address: str | None,
    heading: Heading | None,
) -> SwitchSentence:
    old = switch.old_start - switch.start, switch.old_end - switch.start
    new = switch.new_start - switch.start, switch.new_end - switch.start
    return SwitchSentence(
        old=switch.old,
        new=switch.new,
        kind="post" if isinstance(item, ListedPost) else "comment",
        sentence=text[switch.start : switch.end],
        highlights=sorted([old, new]),
        old_highlight=old,
        new_highlight=new,
        source=item.source,
        source_id=item.source_id,
        author=item.author,
        time=iso_time(item.time),
        discussion=address,
        post=heading.id if heading else None,
        title=heading.title if heading else None,
        post_url=heading.url if heading else None,
    )
