"""The topics that queries can name."""

from dataclasses import dataclass

from techtrends.analysis.topics.tagger import ListedTopic
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request


@dataclass
class ListedTopics(Reply):
    results: list[ListedTopic]


@dataclass(frozen=True)
class TopicListRequest(Request[ListedTopics]):
    """The topics that `topic:` can search."""

    path = "/topics/list"

    def answer(self, desk: Desk) -> ListedTopics:
        return ListedTopics(desk.topics.listed())
