"""What a query of comments asks of their posts: its link, its channel, or whether it hires."""

from collections.abc import Iterable

from techtrends.analysis.hiring.threads import HIRING_ACCOUNTS
from techtrends.answers.request import Desk
from techtrends.errors import BadParameter
from techtrends.index.comments.compile import THREADS
from techtrends.index.comments.schema import thread_key
from techtrends.index.compile import Compiler
from techtrends.index.matches import Matches
from techtrends.index.operators import URL
from techtrends.index.query import Field, Node, Not, Or, with_fields
from techtrends.model import Key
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
        return _in_threads(threads)

    return with_fields(node, as_threads)


def outside_hiring(desk: Desk) -> tuple[Node, ...]:
    """What leaves out the monthly threads of jobs, job seekers and freelancers, if any are held."""
    by_account = Or(tuple(Field("author", name) for name in HIRING_ACCOUNTS))
    posts = Matches(desk.snapshot.posts, Compiler(titles_only=False).exact(by_account))
    with desk.workspace.db.read() as connection:
        threads = {
            *jobs.monthly_threads(connection).values(),
            *indexing.threads_of(connection, posts.ids.tolist()),
        }
    return (Not(_in_threads(threads)),) if threads else ()


def _in_threads(threads: Iterable[Key]) -> Field:
    return Field(THREADS, " ".join(str(thread_key(*thread)) for thread in threads))
