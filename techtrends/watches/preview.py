"""What a watch would have sent last month, by the code that matches and sorts its real news."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from techtrends.answers.comment_results import CommentResult
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk
from techtrends.answers.resolving import NOT_BUILT
from techtrends.answers.results import Result
from techtrends.errors import Unavailable
from techtrends.formats.tables import Table
from techtrends.index.query import Node
from techtrends.index.selection import SelectedItems
from techtrends.store.watches import items
from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import News, NewsKind, Place, Rule
from techtrends.times import DAY, IsoTime, iso_time
from techtrends.watches import sorting
from techtrends.watches.finding import MentionFinder
from techtrends.watches.kinship import Kinship
from techtrends.watches.reading import read_query
from techtrends.watches.spiking import SpikeFinder
from techtrends.watches.telling import SoughtWords, read_news, sought_by

DAYS = 30
# How often updates are supposed to have run.
_UPDATE_SECONDS = 15 * 60


@dataclass
class PreviewedMessage:
    time: IsoTime
    kind: NewsKind
    # Stories, comments and jobs, with those that `results` has no room for.
    total: int
    # Of a spike: the matches that a day usually has.
    usual: float | None
    results: list[Result | CommentResult]


@dataclass
class WatchPreview(Reply):
    start: IsoTime
    end: IsoTime
    # The posts, comments and jobs that match, and the messages that they would have made.
    matches: int
    total: int
    per_day: float
    # The newest of those.
    messages: list[PreviewedMessage]
    notices: list[str]

    def table(self) -> Table:
        return Table.of(PreviewedMessage, self.messages).only(("time", "kind", "total", "usual"))


def preview(desk: Desk, rule: Rule, now: int, limit: int) -> WatchPreview:
    if not desk.snapshot.is_published:
        raise Unavailable(NOT_BUILT)
    nodes, _, notices = read_query(desk, rule)
    with desk.workspace.db.read() as connection:
        end = items.newest_time(connection) or now
        if end < now - DAYS * DAY:
            notices.append(f"Nothing is newer than {iso_time(end)[:10]}, so the month ends there.")
        else:
            end = max(end, now)
        finder = MentionFinder(desk, connection, start := end - DAYS * DAY)
        found = finder.mentions(rule, nodes, lambda place: _of_month(finder, place))
        if rule.on == "spike":
            spikes, _ = SpikeFinder(finder).spikes(nodes, found, start, lambda _: ())
            sent = [(min((each.jump.day + 1) * DAY - 1, end), each) for each in spikes if each.jump]
        else:
            sent = [(min(time, end), news) for time, news in _replayed(finder, rule, nodes, found)]
    sought = sought_by(desk, rule)
    shown = [_message(desk, sought, time, news) for time, news in sent[::-1][:limit]]
    rate = round(len(sent) / DAYS, 2)
    return WatchPreview(iso_time(start), iso_time(end), len(found), len(sent), rate, shown, notices)


def _of_month(finder: MentionFinder, place: Place) -> SelectedItems:
    if place in ("posts", "titles"):
        return finder.select(place, items.posts_since(finder.connection, finder.since))
    ids = items.new_comments(finder.connection, 0, finder.since)
    return finder.select(
        place, items.jobs_among(finder.connection, ids) if place == "jobs" else ids
    )


def _replayed(
    finder: MentionFinder, rule: Rule, nodes: dict[Place, Node], found: Iterable[MatchedItem]
) -> Iterator[tuple[int, News]]:
    step, told = rule.every or _UPDATE_SECONDS, set[int]()
    kinship = Kinship(finder.desk, finder.connection)
    for turn, arrivals in groupby(found, lambda each: (each.time - finder.since) // step):
        batch = list(arrivals)
        if untold := sorting.untold(batch, partial(kinship.story_mates, nodes), told.intersection):
            untold = kinship.regrouped(nodes, untold)
            due = [sorting.news_of("digest", untold)] if rule.every else sorting.messages(untold)
            yield from ((finder.since + (turn + 1) * step, news) for news in due)
        told.update(digest for each in batch for digest in each.digests)


def _message(desk: Desk, sought: SoughtWords, time: int, news: News) -> PreviewedMessage:
    results, total = read_news(desk, sought, news)
    usual = news.jump.expected if news.jump else None
    return PreviewedMessage(iso_time(time), news.kind, total, usual, results)
