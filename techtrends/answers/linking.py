"""Links in a query, turned into their posts."""

from techtrends.answers.request import Desk
from techtrends.index.addresses import is_host
from techtrends.index.compile import Compiler
from techtrends.index.matches import Matches
from techtrends.index.operators import URL
from techtrends.index.query import Field, Node, Phrase, Word
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.urls import site_name, site_of
from techtrends.store import addresses, documents

_TITLES_READ = 50


def linked(desk: Desk, typed: str, notices: list[str]) -> Node:
    """A link that nobody posted may be no link at all, like socket.io/websockets."""
    if found := _posts_at(desk, typed):
        return found
    site = site_of(_address(typed))
    others = f" site:{site} finds the posts of its site." if site and is_host(site) else ""
    notices.append(f"No post has the link {typed}, so it is sought as text.{others}")
    words = tuple(tokens(typed))
    return Phrase(words) if words else Field(URL, "")


def home_page(desk: Desk, query: str, node: Node, notices: list[str]) -> Node:
    """A bare host is a word where titles use it as one, like fly.io, and otherwise a link."""
    host = query.strip()
    if not (isinstance(node, Word) and is_host(host)):
        return node
    if not (found := _posts_at(desk, host)):
        site = Field("site", site_name(host))
        if desk.snapshot.posts.count(Compiler(titles_only=True).exact(site)):
            notices.append(f"{host} is taken as a word. For its posts, write site:{site.value}.")
        return node
    alike = Matches(desk.snapshot.posts, Compiler(titles_only=True).exact(node))
    with desk.workspace.db.read() as connection:
        written = documents.titles(connection, alike.first("date", _TITLES_READ).tolist())
    if any(host.lower() in title.lower() for title in written):
        notices.append(f"{host} is taken as a word. For the posts of that link, write url:{host}.")
        return node
    notices.append(f'{host} is taken as a link. For the word, write "{host}".')
    return found


def _posts_at(desk: Desk, typed: str) -> Field | None:
    with desk.workspace.db.read() as connection:
        ids = addresses.post_ids(connection, _address(typed))
        # A link that was copied from a sentence often brings the full stop along.
        ids = ids or addresses.post_ids(connection, _address(typed.rstrip(".,;:!?)")))
    return Field(URL, " ".join(map(str, ids))) if ids else None


def is_hacker_news_thread(typed: str) -> bool:
    return "hackernews" in dict(addresses.threads_at(_address(typed)))


def _address(typed: str) -> str:
    return typed if site_of(typed) else f"https://{typed}"
