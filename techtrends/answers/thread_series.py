"""A line on a chart of comments, and the threads behind its peaks."""

from itertools import groupby

from techtrends.analysis.trends.coverage import Break
from techtrends.answers.comment_query import for_comments
from techtrends.answers.results import as_discussion
from techtrends.answers.series import Series, Spike, Subject, ThreadCount
from techtrends.index.comments.matches import CommentMatches, TopThread
from techtrends.index.growth import growth_of
from techtrends.index.jobs.charts import JobLine
from techtrends.index.query import Node
from techtrends.index.thread_charts import ThreadChart, ThreadLine
from techtrends.model import thread_address
from techtrends.store import comments, documents
from techtrends.times import date_of

_THREADS_NAMED = 5
# So few threads explain a peak if they hold this much of its excess.
_FEW, _EXPLAINS = 3, 0.5


class ThreadSubject(Subject[ThreadChart]):
    new_line = ThreadLine

    def notices(self, lines: list[Series]) -> list[str]:
        shelf = self._whole.shelf
        if untagged := shelf.size - shelf.knowing(self._node, self._desk.topics).size:
            return [f"{untagged:,} {self._noun} are a gap for '{self._query}' until tagged anew."]
        return super().notices(lines)

    def _draw(self, series: Series, chart: ThreadChart) -> list[Break]:
        node = for_comments(self._desk, self._node)
        chart = chart.on(chart.shelf.knowing(node, self._desk.topics))
        line = self.new_line(chart, node)
        series.points, series.growth = line.points(), growth_of(chart, line.measure)
        spikes = dict(line.spikes())
        other_peaks = [(place, usual) for place, usual in line.peaks() if place not in spikes]
        for place, usual in (*spikes.items(), *other_peaks):
            point = series.points[place]
            peak = Spike(point.start, point.count, round(usual, 1), None)
            self._name_threads(peak, line, place)
            in_few_threads = sum(thread.count for thread in peak.threads[:_FEW])
            if place in spikes:
                series.spikes.append(peak)
            elif in_few_threads >= _EXPLAINS * (peak.count - usual):
                series.long_threads.append(peak)
        return []

    def _count(self, node: Node, chart: ThreadChart) -> int:
        return chart.shelf.matching(for_comments(self._desk, node), chart.scope).total

    def _largest(self, matches: CommentMatches) -> list[TopThread]:
        return matches.top_threads(_THREADS_NAMED)

    def _name_threads(self, peak: Spike, line: ThreadLine, place: int) -> None:
        largest = self._largest(line.matches_in(place))
        with self._desk.workspace.db.read() as connection:
            stored = comments.by_ids(connection, [thread.comment for thread in largest])
            keys = {id_: (each.source, each.thread) for id_, each in stored.items()}
            headings = comments.posts_of(connection, keys.values()).values()
            listed = documents.listings(connection, [post.id for post in headings])
        posts = {(post.source, post.source_id): as_discussion(post) for post in listed}
        for thread in largest:
            if not (key := keys.get(thread.comment)):
                continue
            if post := posts.get(key):
                peak.post = peak.post if peak.threads else post
                named = ThreadCount(post.id, post.title, post.discussion, thread.matches)
            else:
                named = ThreadCount(None, None, thread_address(*key), thread.matches)
            peak.threads.append(named)


class JobSubject(ThreadSubject):
    new_line = JobLine

    def _largest(self, matches: CommentMatches) -> list[TopThread]:
        """The index groups jobs by employer, but a month is a thread."""
        hits = matches.after(None, matches.total)
        months = [list(run) for _, run in groupby(hits, lambda hit: date_of(hit.day).month)]
        months.sort(key=len, reverse=True)
        return [TopThread(0, len(run), run[0].id) for run in months[:_THREADS_NAMED]]
