"""After a publish: put what each watch has to tell into the outbox."""

import logging
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy import Connection

from techtrends.errors import InvalidInput, Unavailable
from techtrends.locks import exclusive
from techtrends.store.clock import trusted_time
from techtrends.store.state import Key
from techtrends.store.watches import contents, memory, outbox, saved
from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import News, Watch
from techtrends.times import DAY
from techtrends.watches import sorting
from techtrends.watches.arrivals import EDIT_SECONDS, Arrivals
from techtrends.watches.finding import MentionFinder
from techtrends.watches.kinship import Kinship
from techtrends.watches.reading import desk_of, read_query
from techtrends.watches.spiking import SpikeFinder
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

_TIDIED = Key("watches.tidied", 0)


@dataclass
class _Outcome:
    watch: Watch
    news: list[News] = field(default_factory=list)
    for_digest: list[MatchedItem] = field(default_factory=list)
    # The new posts of stories that count as told, each with its own and its story's digests.
    later: dict[MatchedItem, tuple[int, ...]] = field(default_factory=dict)
    # Each digest to remember, and until when.
    told: dict[int, int | None] = field(default_factory=dict)


def queue_news(workspace: Workspace, now: int | None = None) -> None:
    """Cursors move in the transaction that fills the outbox, so a kill loses nothing."""
    now, db = now or int(time.time()), workspace.db
    with exclusive(workspace, "round-of-watches"):
        with db.read() as connection:
            watches = saved.every(connection)
        if not watches or not (desk := desk_of(workspace)).current.is_published:
            return
        with db.read() as connection:
            finder = MentionFinder(desk, connection, min(watch.added for watch in watches))
            outcomes = list(map(_Round(finder, now).outcome, watches))
        with db.write() as connection:
            _save(connection, outcomes, now)
    _tidy(workspace, now)


class _Round:
    def __init__(self, finder: MentionFinder, now: int) -> None:
        self._finder, self._now = finder, now
        self._arrivals, self._spikes = Arrivals(finder, now), SpikeFinder(finder)
        self._kinship = Kinship(finder.desk, finder.connection)

    def outcome(self, watch: Watch) -> _Outcome:
        """A watch that fails keeps its cursor, and catches up once it is mended."""
        try:
            return self._look(watch)
        except (InvalidInput, Unavailable) as error:
            problem = str(error)
        except Exception as error:
            log.exception("The watch '%s' failed.", watch.name)
            problem = f"It failed ({type(error).__name__}); see the log."
        if problem != watch.problem:
            log.warning("The watch '%s' can't be matched. %s", watch.name, problem)
        return _Outcome(replace(watch, problem=problem))

    def _look(self, watch: Watch) -> _Outcome:
        finder, rule = self._finder, watch.rule
        nodes = read_query(finder.desk, rule).nodes
        found = finder.mentions(rule, nodes, partial(self._arrivals.new_to, watch))
        found = [mention for mention in found if mention.time >= watch.added]
        outcome = _Outcome(replace(watch, cursor=self._arrivals.moved(watch.cursor), problem=None))
        told_among = partial(memory.told_among, finder.connection, watch.id)
        if rule.on == "spike":
            outcome.news, digests = self._spikes.spikes(nodes, found, watch.added, told_among)
            outcome.told = dict.fromkeys(digests)
            return outcome
        story_mates = partial(self._kinship.story_mates, nodes)
        untold = sorting.untold(found, story_mates, told_among)
        if posts := [each for each in {*found} - {*untold} if each.kind == "posts"]:
            seen = told_among(each.digests[0] for each in posts)
            new = [each for each in posts if each.digests[0] not in seen]
            outcome.later = {each: (*each.digests, *story_mates(each)) for each in new}
        # What waits for a digest is not told yet, so the later posts of its story join it.
        outcome.for_digest = untold if rule.every else []
        outcome.told = _to_remember({*found} - {*outcome.for_digest}, self._now)
        if rule.every:
            return outcome
        untold = self._kinship.regrouped(nodes, untold)
        # What is older than a restore may have been told after the backup was made.
        stale = [mention for mention in untold if mention.time < (watch.restored or 0)]
        if len(sorting.grouped(stale)) > 1:
            outcome.news, untold = [sorting.news_of("flood", stale)], untold[len(stale) :]
        outcome.news += sorting.messages(untold)
        return outcome


def _to_remember(mentions: Iterable[MatchedItem], now: int) -> dict[int, int | None]:
    return {
        digest: None if each.kind == "posts" else max(each.time, now) + EDIT_SECONDS + DAY
        for each in mentions
        for digest in each.digests
    }


def _save(connection: Connection, outcomes: list[_Outcome], now: int) -> None:
    stored, moved = {watch.id: watch for watch in saved.every(connection)}, []
    for outcome in outcomes:
        watch = outcome.watch
        if watch.id not in stored:
            continue
        if outcome.later:
            contents.add_later_posts(connection, watch.id, outcome.later)
        if outcome.for_digest:
            memory.gather(connection, watch.id, outcome.for_digest)
        # A time that lies more than a period ahead was set under a wrong clock.
        if (every := watch.rule.every) and (due := watch.digest_due) and not 0 < due - now <= every:
            watch = replace(watch, digest_due=now + every - (now - due) % every)
            gathered = memory.take_gathered(connection, watch.id)
            # A restore brings back what a digest has told since the backup.
            told_among = partial(memory.told_among, connection, watch.id)
            if untold := sorting.untold(gathered, lambda _: (), told_among):
                outcome.news.append(sorting.news_of("digest", untold))
            outcome.told |= _to_remember(gathered, now)
        if outcome.told:
            memory.remember(connection, ((watch.id, *told) for told in outcome.told.items()))
        if outcome.news:
            outbox.add(connection, watch.id, outcome.news, now)
        if watch != stored[watch.id]:
            moved.append(watch)
    saved.save_progress(connection, moved)


def _tidy(workspace: Workspace, now: int) -> None:
    with workspace.db.read() as connection:
        if abs(now - _TIDIED.get(connection)) < DAY:
            return
    trusted = trusted_time(workspace.db, now)
    with workspace.db.write() as connection:
        memory.forget_expired(connection, trusted)
        outbox.trim(connection, trusted)
        _TIDIED.put(connection, now)
