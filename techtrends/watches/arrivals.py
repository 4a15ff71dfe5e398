"""What has been published since a watch last looked, and how far its cursor may therefore move."""

from functools import cache

from techtrends.index.selection import SelectedItems
from techtrends.pipeline import runner
from techtrends.store import jobs
from techtrends.store.logs import CURSOR
from techtrends.store.watches import items
from techtrends.store.watches.records import Place, Watch, WatchCursor
from techtrends.times import DAY
from techtrends.watches.finding import MentionFinder

# A comment that was told is remembered so long. Later edits to it are not looked at.
EDIT_SECONDS = 90 * DAY
# The stages whose results a query or the rule of one telling for each story depends on.
_READERS = ("enrich", "stories")


class Arrivals:
    """A cursor stays behind whatever is not published whole yet, so that is looked at again."""

    def __init__(self, finder: MentionFinder, now: int) -> None:
        self._finder, self._connection = finder, finder.connection
        self._edits_since = max(finder.since, now - EDIT_SECONDS)
        self._selected = cache(self._select)
        published = finder.desk.snapshot.manifest.revision
        read = (CURSOR.of(stage).get(finder.connection).position[0] for stage in _READERS)
        self._posts = min(published, *read)
        has_failed = runner.last_failure(finder.connection) is not None
        # A post that came during the update waits for its story, unless a failure holds that up.
        self._settled = published if has_failed else self._posts
        self._comments = self._comments_reached()
        stamps = {*jobs.stamps(finder.connection).values()}
        has_jobs = not has_failed and stamps == {part.record.revision for part in finder.jobs.parts}
        self._jobs = (self._posts, *self._comments) if has_jobs else (0, 0, 0)

    def new_to(self, watch: Watch, place: Place) -> SelectedItems:
        """Most watches have the same cursor, and share this."""
        cursor = watch.cursor
        if place == "jobs":
            return self._selected(place, cursor.jobs)
        if place == "comments":
            return self._selected(place, (cursor.comments, cursor.edits))
        return self._selected("posts", (cursor.posts, watch.rule.min_votes is not None))

    def moved(self, cursor: WatchCursor) -> WatchCursor:
        posts, comments, edits = map(max, cursor[:3], (self._posts, *self._comments))
        first, second, third = map(max, cursor.jobs, self._jobs)
        return WatchCursor(posts, comments, edits, (first, second, third))

    def _select(self, place: Place, after: tuple[int, ...]) -> SelectedItems:
        connection, since = self._connection, self._finder.since
        if place == "posts":
            ids = items.changed_posts(connection, after[0], self._settled, since, bool(after[1]))
        else:
            ids = items.new_comments(connection, after[-2], since)
            ids += items.edited_comments(connection, after[-1], self._edits_since)
        if place == "jobs":
            ids = items.jobs_among(connection, ids)
            ids += items.jobs_of_changed_posts(connection, after[0], self._edits_since)
        return self._finder.select(place, ids)

    def _comments_reached(self) -> tuple[int, int]:
        """The id and the change up to which all are served. Parts of history hold up nothing."""
        shelf = self._finder.comments
        served, parts = {part.record.name for part in shelf.parts}, shelf.catalogue.parts
        reached, revision = shelf.newest_id, max((part.revision for part in parts), default=0)
        for part in parts:
            if part.size and part.days[1] >= self._finder.since // DAY:
                last = part.reached if part.name in served else part.ids[0]
                reached = min(reached, last) if last < part.ids[1] else reached
                revision = min(revision, part.revision)
        return reached, revision
