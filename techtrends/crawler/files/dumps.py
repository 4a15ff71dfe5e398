"""Rows of the public dumps of Reddit and Hacker News."""

from collections.abc import Callable, Collection

from techtrends.crawler.fields import unescaped
from techtrends.crawler.files import values
from techtrends.crawler.files.records import Row, Skip
from techtrends.crawler.files.rows import RowFile
from techtrends.model import Observation
from techtrends.preprocess.markup import fragment_text

_KAGGLE = ("num_points", "created_at")
_BIGQUERY = ("by", "descendants", "type", "dead", "deleted", "time_ts", "parent")
COLUMNS = (*_KAGGLE, *_BIGQUERY, "created_utc", "subreddit", "score", "num_comments")

_REDDIT = "https://www.reddit.com"
_GONE = ("[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]")
# A subreddit's removal hides a post from its listing, often only until a moderator approves it.
_ONLY_UNLISTED = ("moderator", "automod_filtered")
_HN_POSTS = ("story", "job", "poll")
_HN_REPLIES = ("comment", "pollopt")
_HN_PLACEHOLDERS = {"[dead]": "dead", "[flagged]": "dead", "[deleted]": "deleted"}


def reader_of(
    columns: Collection[str], kind: object = None
) -> Callable[[RowFile, Row], Observation | Skip] | None:
    if "source" in columns and "time" in columns:
        return None
    if "created_utc" in columns:
        return _reddit
    if all(name in columns for name in _KAGGLE):
        return _kaggle
    # One telltale column is too few, as a spreadsheet may have a "type" of its own. JSON rows
    # leave out their nulls, so there the kind of item has to tell.
    telltales = sum(name in columns for name in (*_BIGQUERY, "score"))
    is_item = telltales >= 2 or kind in (*_HN_POSTS, *_HN_REPLIES)
    return _bigquery if is_item and "source" not in columns else None


def _reddit(file: RowFile, row: Row) -> Observation | Skip:
    fields = row.values
    if "title" not in fields and ("parent_id" in fields or "link_id" in fields or "body" in fields):
        return Skip("comment")
    meta = fields.get("_meta")
    remover = fields.get("removed_by_category")
    if (
        not (values.is_blank(remover) or remover in _ONLY_UNLISTED)
        or fields.get("selftext") in _GONE
        or fields.get("title") in _GONE
        or (isinstance(meta, dict) and meta.get("was_deleted_later"))
    ):
        return Skip("deleted")
    post_id = values.required_text(row, "id").removeprefix("t3_")
    url = None if values.flag(row, "is_self") else values.address(row, "url")
    permalink = values.address(row, "permalink") or f"/comments/{post_id}/"
    author = values.text(row, "author")
    comments = values.count(row, "num_comments", least=-values.LARGEST_COUNT)
    return Observation(
        source="reddit",
        source_id=post_id,
        title=unescaped(values.title(row)),
        time=file.required_time(row, "created_utc"),
        url=_on_reddit(unescaped(url)) if url else None,
        votes=values.count(row, "score", least=-values.LARGEST_COUNT),
        comments=_unless_negative(comments),
        channel=values.text(row, "subreddit"),
        body=unescaped(values.long_text(row, "selftext") or "") or None,
        author=None if author in _GONE else author,
        discussion=_on_reddit(permalink),
        last_seen=file.time(row, "retrieved_on") or file.time(row, "retrieved_utc"),
    )


def _on_reddit(address: str) -> str:
    return _REDDIT + address if address.startswith("/") else address


def _bigquery(file: RowFile, row: Row) -> Observation | Skip:
    kind = values.text(row, "type")
    kind = "" if kind is None or values.is_blank(kind) else kind.lower()
    if kind in _HN_REPLIES or not (kind or values.is_blank(row.values.get("parent"))):
        return Skip("comment")
    if kind and kind not in _HN_POSTS:
        raise values.wrong("type", kind, "is no kind of Hacker News item; add a source column")
    for state in ("deleted", "dead"):
        if values.flag(row, state):
            return Skip(state)
    if state := _HN_PLACEHOLDERS.get(values.text(row, "title", keep_nul=True) or "", ""):
        return Skip(state)
    # The newer table keeps deleted items as rows of nulls, without setting `deleted`.
    if not any(row.values.get(name) for name in ("title", "by", "url", "text")):
        return Skip("deleted")
    seconds = file.time(row, "time") or file.time(row, "timestamp") or file.time(row, "time_ts")
    post = _hacker_news(row, seconds or file.required_time(row, "time"))
    post.title = unescaped(post.title)
    post.votes = values.count(row, "score", least=-values.LARGEST_COUNT)
    post.comments = _unless_negative(values.count(row, "descendants", least=-1))
    post.author = values.text(row, "by") or None
    if body := values.long_text(row, "text"):
        post.body = fragment_text(body) or None
    return post


def _kaggle(file: RowFile, row: Row) -> Observation:
    # Checked against the official API, these times are UTC.
    post = _hacker_news(row, file.required_time(row, "created_at", day_first=False))
    post.votes = values.count(row, "num_points")
    post.comments = values.count(row, "num_comments")
    post.author = values.text(row, "author")
    return post


def _hacker_news(row: Row, seconds: int) -> Observation:
    item = str(values.count(row, "id") or values.required_text(row, "id"))
    return Observation(
        source="hackernews",
        source_id=item,
        title=values.title(row),
        time=seconds,
        url=values.address(row, "url"),
        discussion=f"https://news.ycombinator.com/item?id={item}",
    )


def _unless_negative(count: int | None) -> int | None:
    return None if count is None or count < 0 else count
