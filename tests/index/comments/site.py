"""A store of comments, its index and a reader of it."""

from datetime import date

from techtrends.analysis.topics.tagger import load_topics
from techtrends.analysis.trends.buckets import Buckets
from techtrends.analysis.trends.coverage import Present
from techtrends.index.comments.catalogue import depot_in
from techtrends.index.comments.shelves import CommentShelves
from techtrends.index.inverted import open_searcher
from techtrends.index.query import parse
from techtrends.index.scope import Scope
from techtrends.model import Comment
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import comments
from techtrends.times import DAY, day_of

FIRST_DAY = day_of(date(2024, 1, 1))
NOW = (FIRST_DAY + 500) * DAY


def comment(number, text="plain words", day=None, **fields):
    time = (FIRST_DAY + (number if day is None else day)) * DAY + number
    made = Comment("hackernews", str(number), time, "9000", text, "ann", "9000")
    return made._replace(**fields)


class Site:
    def __init__(self, workspace):
        self.workspace = workspace
        self.depot = depot_in(workspace.snapshots)
        self.shelves = CommentShelves(self.depot)

    def save(self, batch):
        with self.workspace.db.write() as connection:
            comments.save(connection, list(batch))

    def update(self, now=NOW):
        run_stages(Run(self.workspace, full=False, now=now), "comments")

    def build(self, now=NOW):
        run_stages(Run(self.workspace, full=True, now=now), "comments")

    @property
    def shelf(self):
        return self.shelves.current()

    def fresh_shelf(self):
        return CommentShelves(self.depot).current()

    def matching(self, query, **scope):
        return self.shelf.matching(parse(query), Scope(**scope))

    def names(self, hits):
        with self.workspace.db.read() as connection:
            found = comments.by_ids(connection, [hit.id for hit in hits])
        return [int(found[hit.id].source_id) for hit in hits]

    def is_up_to_date(self):
        with self.workspace.db.read() as connection:
            revision = comments.revision(connection)
        return all(part.name and part.revision == revision for part in self.depot.newest().parts)

    def parts(self):
        return [part.name for part in self.depot.newest().parts]

    def is_on_disk(self, word):
        """A dictionary shares its words' beginnings, so the files are asked and not searched."""
        searchers = map(open_searcher, self.depot.parts.iterdir())
        return any(searcher.doc_freq("text", word) for searcher in searchers)


def by_day(shelf, query, days, topics=None):
    """The matches, all comments and the coverage of each of the first days."""
    node, wanted = parse(query), slice(FIRST_DAY, FIRST_DAY + days)
    shelf = shelf.knowing(node, topics or load_topics(None))
    buckets = Buckets.covering("day", wanted.start, wanted.stop - 1)
    counts = shelf.matching(node, Scope()).by_group(buckets).sum(axis=1)
    coverage = shelf.census.coverage((), Present(NOW // DAY, frozenset())).collected
    return (
        counts.tolist(),
        shelf.census.totals(Scope()).by_day[wanted].tolist(),
        coverage[wanted].tolist(),
    )
