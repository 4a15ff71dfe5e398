"""Which posts of a story tell its watcher the same news.

In a thin feed a rare name is enough to make one story of two posts. To its watcher they are two.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.analysis.stories.happenings import happenings_in
from techtrends.analysis.stories.reading import headline
from techtrends.answers.marking import spellings
from techtrends.answers.request import Desk
from techtrends.index.query import Node, wanted
from techtrends.preprocess.words import model_words
from techtrends.store.watches import items
from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import Place


class _Report(NamedTuple):
    title_words: set[str]
    happenings: set[int]
    has_page: bool


class Kinship:
    def __init__(self, desk: Desk, connection: Connection) -> None:
        self._desk, self._connection = desk, connection
        self._reports, self._names = cache(self._reports_of), cache(self._names_in)

    def story_mates(self, nodes: dict[Place, Node], item: MatchedItem) -> list[int]:
        """The digests of its story's posts, but for those that only a watched name ties to it."""
        if not item.story or len(reports := self._reports(item.story)) == 1:
            return []
        own, names = reports[item.thread], self._names(nodes.get("posts") or nodes["titles"])
        return [mate for mate in reports if not _share_only_a_name(own, reports[mate], names)]

    def regrouped(
        self, nodes: dict[Place, Node], found: Iterable[MatchedItem]
    ) -> list[MatchedItem]:
        """Oldest first. Those posts keep one story that would be told once if they came singly."""
        stories: dict[int, dict[int, int]] = {}
        regrouped = []
        for item in sorted(found, key=lambda each: each.time):
            label = None
            if item.story:
                earlier = stories.setdefault(item.story, {})
                mates = self.story_mates(nodes, item) if earlier and nodes else earlier
                label = next((earlier[mate] for mate in mates if mate in earlier), item.id)
                earlier[item.thread] = label
            regrouped.append(item._replace(story=label))
        return regrouped

    def _reports_of(self, story: int) -> dict[int, _Report]:
        return {
            digest: _Report({*model_words(headline(title))}, happenings_in(title), has_page)
            for digest, title, has_page in items.story_posts(self._connection, story)
        }

    def _names_in(self, node: Node) -> list[set[str]]:
        runs = (run for term in wanted(node) for run in spellings(self._desk, term))
        return [{*model_words(" ".join(run))} for run in runs]


def _share_only_a_name(new: _Report, other: _Report, names: list[set[str]]) -> bool:
    """Not so two reports of one kind of news, nor two whose pages could be compared."""
    if new.happenings & other.happenings or (new.has_page and other.has_page):
        return False
    shared = new.title_words & other.title_words
    return set() < shared < new.title_words and any(shared <= name for name in names)
