"""What a query of comments asks of their posts: its link, its channel, or whether it hires."""

from itertools import starmap

from techtrends.analysis.hiring.threads import HIRING_ACCOUNTS
from techtrends.answers.request import Desk
from techtrends.errors import BadParameter
from techtrends.index.comments.compile import THREADS
from techtrends.index.comments.schema import thread_key
from techtrends.index.compile import Compiler
from techtrends.index.matches import Matches
from techtrends.index.operators import URL
from techtrends.index.query import Field, Node, Or, with_fields
from techtrends.store import jobs
from techtrends.store.comments import indexing

_OF_POSTS = (URL, "channel")
# Each costs about five microseconds to name, and more to look up in every part.
_MOST_THREADS = 200_000


def for_comments(desk: Desk, node: Node) -> Node:
    """A post may arrive long after its comments, so these are looked up only when asked for."""

    def as_threads(term: Field) -> Node:
        if term.name not in _OF_POSTS:
            return term
        posts = Matches(desk.snapshot.posts, Compiler(titles_only=False).exact(term))
        if posts.total > _MOST_THREADS:
            raise BadParameter(
                "query",
                f"{term.name}: can narrow comments to at most {_MOST_THREADS:,} posts;"
                " use source: instead.",
            )
        with desk.workspace.db.read() as connection:
            threads = indexing.threads_of(connection, posts.ids.tolist())
        return Field(THREADS, " ".join(str(thread_key(*thread)) for thread in threads))

    return with_fields(node, as_threads)


def hiring_threads(desk: Desk) -> frozenset[int]:
    """The keys of the monthly threads of jobs, job seekers and freelancers."""
    by_account = Or(tuple(Field("author", name) for name in HIRING_ACCOUNTS))
    posts = Matches(desk.snapshot.posts, Compiler(titles_only=False).exact(by_account))
    with desk.workspace.db.read() as connection:
        threads = {
            *jobs.monthly_threads(connection).values(),
            *indexing.threads_of(connection, posts.ids.tolist()),
        }
    return frozenset(starmap(thread_key, threads))
